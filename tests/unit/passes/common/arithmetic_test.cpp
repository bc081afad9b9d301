// Tests the passes that give shifts and conversions NVIDIA's meaning.
#include "passes/common/clamp_shifts.h"
#include "passes/common/saturate_conversions.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

Printed clamped(const std::string &source) {
  return Printed(source, {.early = {passes::clamp_shifts}});
}

TEST(ClampShifts, CallsAHelperWhereTheCountCanReachTheWidth) {
  const Printed code = clamped(R"(
    __global__ void k(unsigned *p, long *q, int n) { *p = *p << n; *q >>= n; }
    __global__ void edge(unsigned *p) { for (int i = 0; i <= 32; ++i) *p = 1u << i; }
    __global__ void negative(unsigned *p, int n) { *p = 1u << n % 32; }
    __global__ void changed(unsigned *p, unsigned n) { if (n < 32) { n *= 2; *p = 1u << n; } })");
  EXPECT_EQ(code.body(), "*p = cutocl_shl_uint(*p, n); *q = cutocl_shr_long(*q, n);");
  for (const char *kernel : {"edge", "negative", "changed"})
    EXPECT_NE(code.body(kernel).find("cutocl_shl_uint("), std::string::npos) << kernel;
}

TEST(ClampShifts, LeavesACountThatIsProvablySmall) {
  const Printed code = clamped(R"(
    __device__ unsigned spin(unsigned x, int n) { return x << n | x >> (32 - n); }
    __global__ void k(unsigned *p, unsigned n) {
      p[0] = p[0] << (n & 31);
      p[1] = p[1] >> n % 32;
      for (int i = 0; i < 32; ++i) p[2] ^= 1u << i;
      if (n < 32) p[3] <<= n;
      p[4] = spin(p[4], 7) + spin(p[5], 13);
    })");
  EXPECT_FALSE(code.has("cutocl_sh"));
}

TEST(ClampShifts, EvaluatesATargetOnce) {
  EXPECT_EQ(clamped("__global__ void k(int *p, int n) { *p++ <<= n; }").body(),
            "__global int *target; target = p++, *target = cutocl_shl_int(*target, n);");
}

TEST(SaturateConversions, ChoosesTheFunctionByBothTypes) {
  const Printed code(R"(
    __global__ void k(int *i, float f) { *i = f; }
    __global__ void wide(long *l, double d) { *l = d; }
    __global__ void narrow(unsigned char *c, float f) { *c = f; }
    __global__ void constants(int *i) { i[0] = (int)2.5f; i[1] = (int)3e10f; })",
                     {.early = {passes::saturate_conversions}});
  EXPECT_EQ(code.body(), "*i = convert_int_sat_rtz(f);");
  EXPECT_EQ(code.body("wide"), "*l = cutocl_to_long_from_double(d);");
  EXPECT_EQ(code.body("narrow"), "*c = convert_uint_sat_rtz(f);");
  EXPECT_EQ(code.body("constants"), "i[0] = (int)2.5f; i[1] = convert_int_sat_rtz(3e10f);");
}

}  // namespace
}  // namespace cutocl::test
