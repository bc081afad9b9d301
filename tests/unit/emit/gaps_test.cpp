// Tests that structs have fields where a compiler could lose what lies in or before a gap.
#include "support/printed.h"

namespace cutocl::test {
namespace {

TEST(Gaps, AreFilledBetweenFieldsAndPassedOverByInitialisers) {
  const Printed code(R"(
    struct Mixed { char a; int b; short c; double d; };
    __global__ void fill(Mixed *p, int n) { *p = {1, n, 3, 4}; })");
  EXPECT_TRUE(code.has("char a;\n  uchar cutocl_gap_1[3];\n  int b;"));
  EXPECT_TRUE(code.has("short c;\n  ushort cutocl_gap_3[3];\n  double d;"));
  EXPECT_TRUE(code.has("{.a = 1, .b = n, .c = 3, .d = "));
}

TEST(Gaps, AtTheEndAreFilledOnlyInAMember) {
  const Printed code(R"(
    struct Alone { long a; int b; };
    struct Member { long c; int d; };
    union Either { Member member; long words[2]; };
    __global__ void copy(Alone *p, Either e) { p->a = e.words[1] + e.member.d; })");
  EXPECT_TRUE(code.has("int b;\n} Alone;"));
  EXPECT_TRUE(code.has("int d;\n  uint cutocl_gap_2;\n} Member;"));
}

TEST(Gaps, AreAbsentFromPackedAndFullStructs) {
  const Printed code(R"(
    struct __attribute__((packed)) Tight { char a; int b; };
    struct Full { int a; float b; Tight *c; };
    __global__ void copy(Full *p, Tight *q) { p->a = q->b; })");
  EXPECT_FALSE(code.has("cutocl_gap"));
}

}  // namespace
}  // namespace cutocl::test
