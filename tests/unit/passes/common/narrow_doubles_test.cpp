// Tests which doubles become floats. programs/limits/float_division_bits checks the results.
#include "passes/common/narrow_doubles.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

Printed narrowed(const std::string &statements, const std::string &before = "") {
  return Printed(before + "\n__global__ void k(float *p, float x, int n) {" + statements + "}",
                 {.early = {passes::narrow_doubles}});
}

TEST(NarrowDoubles, NarrowsOneOperationThatIsRoundedToFloat) {
  EXPECT_EQ(narrowed("*p = x * 0.5; *p = 1.0 / x; *p -= 2.0; *p = sqrt((double)x);").body(),
            "*p = x * 0.5f; *p = 1.0f / x; *p -= 2.0f; *p = sqrt(x);");
  EXPECT_EQ(narrowed("*p = n ? -x * 2.0 : 0.1; *p = fabs(fmax(x, 0.0)) + 1;").body(),
            "*p = n ? -x * 2.0f : 0.1f; *p = fabs(cutocl_fmaxf(x, 0.0f)) + 1.0f;");
}

TEST(NarrowDoubles, LeavesWhatWouldChangeABit) {
  for (const char *statement :
       {"*p = x * 0.1;", "*p *= 0.1;", "*p = x * 3.0 + 1.0;", "*p = n * 0.5;", "*p = x == 0.1;",
        "*p = exp((double)x);", "*p = x < 1e-40;", "*p = floor(x * 3.0);"})
    EXPECT_TRUE(narrowed(statement).has("cl_khr_fp64")) << statement;
}

TEST(NarrowDoubles, ComparesWithTheFloatOnTheRightSideOfAConstant) {
  EXPECT_EQ(narrowed("*p = x > 0.0; *p = x < 0.1; *p = x > 0.1; *p = 0.1 >= x;").body(),
            "*p = x > 0.0f; *p = x < 0.1f; *p = x > 0.099999994f; *p = 0.099999994f >= x;");
}

TEST(NarrowDoubles, KeepsTheNamesOfConstants) {
  const Printed code = narrowed("*p = DT; *p = 1.0 / N;", "#define DT 0.01\n#define N 8");
  EXPECT_EQ(code.body(), "*p = DT; *p = 1.0f / (float)N;");
  EXPECT_TRUE(code.has("#define DT 0.01f"));
  EXPECT_FALSE(code.has("cl_khr_fp64"));
}

}  // namespace
}  // namespace cutocl::test
