// Tests that types are declared to alias where they can meet, and nowhere else.
#include "support/printed.h"

namespace cutocl::test {
namespace {

TEST(Aliasing, LeavesTypesAloneThatCannotMeet) {
  const Printed code(R"(
    union Bits { float real; int whole; };
    __global__ void vectors(float *p) { *(float4 *)p = ((float4 *)p)[1]; p[8] = *(char *)p; }
    __global__ void signs(int *p) { *(unsigned *)p = p[1]; }
    __global__ void members(Bits *p) { p->real = p[1].whole; }
    __global__ void spaces(int *p) { __shared__ float s[2]; s[*p] = 1; *(unsigned *)p = s[0]; })");
  EXPECT_FALSE(code.has("may_alias"));
}

TEST(Aliasing, MarksOneOfEachPair) {
  const Printed code(R"(
    struct Pair { int x, y; };
    __global__ void reals(float *p) { *(int *)p = p[1]; }
    __global__ void fields(Pair *p) { *(short *)p = p->y; }
    __global__ void pointers(int **p) { *(float **)p = (float *)p[1]; })");
  EXPECT_TRUE(code.has("#define float cutocl_any_float"));
  EXPECT_TRUE(code.has("typedef struct __attribute__((may_alias)) {"));
  EXPECT_TRUE(code.has("->pointer ="));
  EXPECT_FALSE(code.has("cutocl_any_int"));
  EXPECT_FALSE(code.has("cutocl_any_short"));
}

}  // namespace
}  // namespace cutocl::test
