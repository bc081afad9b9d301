// Tests which runs of shuffles become one operation.
#include "passes/common/warp/fuse_reductions.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

TEST(FuseReductions, TakesWholeReductionsAndNothingElse) {
  const Printed code(R"(
    #define STEP(offset) v = max(v, __shfl_xor_sync(0xffffffff, v, offset, 8))
    #define DOWN(offset) v += __shfl_down_sync(0xffffffff, v, offset)
    __global__ void loop(float v) { for (int o = 16; o > 0; o >>= 1) DOWN(o); }
    __global__ void written_out(int v) { STEP(4); STEP(2); STEP(1); }
    __global__ void unfinished(int v) { for (int o = 16; o > 1; o /= 2) DOWN(o); }
    __global__ void rising(float v) { DOWN(1); DOWN(2); DOWN(4); DOWN(8); DOWN(16); }
    __global__ void other(int v, int w) {
      for (int o = 16; o; o /= 2) v += __shfl_down_sync(0xffffffff, w, o);
    })",
                     {.late = {passes::warp::fuse_reductions}});
  EXPECT_EQ(code.body("loop"),
            "v = cutocl_shfl_reduce_down_float(0xffffffffu, v, CUTOCL_SUM, 16, 32);");
  EXPECT_EQ(code.body("written_out"),
            "v = cutocl_shfl_reduce_xor_int(0xffffffffu, v, CUTOCL_MAX, 4, 8);");
  for (const char *kernel : {"unfinished", "rising", "other"})
    EXPECT_EQ(code.body(kernel).find("reduce"), std::string::npos) << kernel;
}

}  // namespace
}  // namespace cutocl::test
