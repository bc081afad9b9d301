// Tests the passes that rewrite barriers, inlining hints, printf and inline PTX.
#include "passes/common/printf/rewrite_printf.h"
#include "passes/common/ptx/lower_ptx.h"
#include "passes/finish/choose_fences.h"
#include "passes/target/allow_inlining.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

TEST(ChooseFences, OrdersBothMemories) {
  const Printed code("__global__ void k() { __syncthreads(); }", {.late = {passes::choose_fences}});
  EXPECT_EQ(code.body(), "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);");
}

TEST(AllowInlining, KeepsTheHintOnlyWhereTheThreadIsUnknown) {
  const Pass for_pocl = [](ir::Module &module, passes::Context &context) {
    passes::allow_inlining(module, context, ir::kPocl);
  };
  const Printed code(R"(
    __device__ int id() { return threadIdx.x; }
    __device__ __noinline__ int aware() { return id(); }
    __device__ __noinline__ int plain(int x) { return 2 * x; }
    __global__ void k(int *p) { *p = plain(aware()); })",
                     {.late = {for_pocl}});
  EXPECT_TRUE(code.has("static int aware("));
  EXPECT_TRUE(code.has("__attribute__((noinline)) int plain("));
}

TEST(RewritePrintf, UsesOnlyWhatOpenCLHas) {
  const Printed code(R"(
    __global__ void k(long long a, size_t b) { printf("%lld %zu\n", a, b); }
    __global__ void star(int n) { printf("%*d\n", 5, n); }
    __global__ void single(float x) { printf("%.2f\n", x); })",
                     {.late = {passes::rewrite_printf}});
  EXPECT_EQ(code.body(), R"(printf("%ld %lu\n", a, b);)");
  EXPECT_EQ(code.body("star"), R"(printf("%5d\n", n);)");
  EXPECT_EQ(code.body("single"), R"(printf("%.2f\n", x);)");
  EXPECT_FALSE(code.has("cl_khr_fp64"));
}

TEST(LowerPtx, TranslatesAFunctionWhollyOrNotAtAll) {
  const Printed code(R"(
    __global__ void k(unsigned *p, unsigned a) { asm("xor.b32 %0, %1, 5;" : "=r"(*p) : "r"(a)); }
    __global__ void mixed(unsigned *p) {
      asm("mov.u32 %0, 1;" : "=r"(p[0]));
      asm("mov.u32 %0, %%pm0;" : "=r"(p[1]));
    })",
                     {.early = {passes::lower_ptx}});
  EXPECT_EQ(code.body().find("asm"), std::string::npos);
  EXPECT_NE(code.body().find("a ^ 5"), std::string::npos) << code.body();
  EXPECT_TRUE(code.has(R"(__asm__ volatile("mov.u32 %0, 1;")"));
  ASSERT_EQ(code.diagnostics.all().size(), 1U);
  EXPECT_EQ(code.diagnostics.all()[0].location.line, 5U);
}

}  // namespace
}  // namespace cutocl::test
