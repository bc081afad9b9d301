// Tests that variables are hidden only where a pointer to them is chosen, as that costs registers.
#include "analysis/pointer_choices.h"
#include "support/placed_module.h"

namespace cutocl::test {
namespace {

Names candidates(const std::string &body) {
  const PlacedModule m(R"(
    struct Ref { int *p; __device__ Ref(int &to) { p = &to; } };
    __device__ void bump(int *p) { ++*p; }
    __global__ void k(int *out, int n) {
      int a = 0, b = 0, apart = 0;
      bump(&apart);)" + body +
                       "*out = a + b + apart; }");
  Names names;
  for (const ir::Variable *each : analysis::PointerChoices().candidates_in(m.function("k")))
    names.insert(each->name);
  return names;
}

TEST(PointerChoices, AreNotMadeByDeclarationsOrGlobalPointers) {
  EXPECT_EQ(candidates("for (; n > 0; --n, ++out) { Ref r(a); int *p = &b; *r.p += ++*p; }"),
            Names());
}

TEST(PointerChoices, AreMadeByBranches) {
  EXPECT_EQ(candidates("bump(n ? &a : &b);"), (Names{"a", "b"}));
  EXPECT_EQ(candidates("Ref r(a); if (n) r = Ref(b); ++*r.p;"), (Names{"a", "b"}));
}

}  // namespace
}  // namespace cutocl::test
