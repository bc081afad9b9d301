// Tests that support code loses just the arms of #if that its guard rules out.
#include "emit/dead_arms.h"

#include <gtest/gtest.h>

namespace cutocl::test {
namespace {

using emit::Guard;
using emit::without_dead_arms;

constexpr const char *kThreeArms = "#ifdef A\na\n#elif defined(B)\nb\n#else\nc\n#endif\nrest\n";

TEST(DeadArms, GoWithTheTestsThatTheGuardSettles) {
  EXPECT_EQ(without_dead_arms(kThreeArms, Guard::always()), kThreeArms);
  EXPECT_EQ(without_dead_arms(kThreeArms, Guard::when("defined(A)")), "a\nrest\n");
  EXPECT_EQ(without_dead_arms(kThreeArms, Guard::unless("defined(A)")),
            "#ifdef B\nb\n#else\nc\n#endif\nrest\n");
  EXPECT_EQ(without_dead_arms(kThreeArms, Guard::when("defined(B)")),
            "#ifdef A\na\n#else\nb\n#endif\nrest\n");
  EXPECT_EQ(without_dead_arms(kThreeArms, Guard::unless("defined(A) || defined(B)")), "c\nrest\n");
}

TEST(DeadArms, TakeNestedGroupsAlong) {
  EXPECT_EQ(without_dead_arms("#if !defined(A) && B\n#if C > 1\nc\n#else\nd\n#endif\n#endif\ne\n",
                              Guard::when("defined(A)")),
            "e\n");
}

TEST(DeadArms, LeaveAContinuedTestAlone) {
  const std::string text = "#if defined(A) || \\\n    defined(B)\nb\n#endif\n";
  EXPECT_EQ(without_dead_arms(text, Guard::unless("defined(A)")), text);
}

}  // namespace
}  // namespace cutocl::test
