// Tests the removal of code that can never run.
#include "passes/common/fold_branches.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

Printed folded(const std::string &source) {
  return Printed(source, {.early = {passes::fold_branches}});
}

TEST(FoldBranches, KeepsTheArmThatALiteralChooses) {
  const Printed code = folded(R"(
    template <int N> __device__ void pick(int *p) {
      if (N > 1) *p = 1; else *p = 2;
      p[1] = N == 2 && p[2] > 0 ? 3 : 4;
    }
    __global__ void k(int *p) { pick<1>(p); pick<2>(p); })");
  EXPECT_EQ(code.body("pick_1"), "*p = 2; p[1] = 4;");
  EXPECT_EQ(code.body("pick_2"), "*p = 1; p[1] = p[2] > 0 ? 3 : 4;");
}

TEST(FoldBranches, KeepsWhatAReaderOrAJumpCanReach) {
  const Printed code = folded(R"(
    #define DEBUG 0
    __global__ void named(int *p) { if (DEBUG) *p = 1; }
    __global__ void acts(int *p) { *p = p[1]++ > 0 && false; }
    __global__ void entered(int *p) { if (*p) goto in; if (0) { in: *p = 1; } })");
  EXPECT_EQ(code.body("named"), "if (DEBUG) *p = 1;");
  EXPECT_EQ(code.body("acts"), "*p = p[1]++ > 0 && false;");
  EXPECT_EQ(code.body("entered"), "if (*p) goto in; if (0) { in: *p = 1; }");
}

TEST(FoldBranches, TakesALibrarysFixedAnswerForALiteral) {
  const Printed code = folded(R"(
    #include <cuda/atomic>
    __device__ bool is_wanted() { return true; }
    __global__ void k(cuda::atomic<int> *a, int *p) {
      if (a->is_lock_free()) *p = 1; else *p = 2;
      if (is_wanted()) p[1] = 3;
    })");
  EXPECT_EQ(code.body(), "*p = 1; if (is_wanted()) p[1] = 3;");
}

TEST(FoldBranches, UnwrapsMacroLoopsAndDropsWhatFollowsAJump) {
  const Printed code = folded(R"(
    __global__ void k(int *p) { do { *p = 1; } while (0); return; *p = 2; }
    __global__ void leaves(int *p) { do { if (*p) break; *p = 1; } while (0); })");
  EXPECT_EQ(code.body(), "*p = 1; return;");
  EXPECT_EQ(code.body("leaves"), "do { if (*p) break; *p = 1; } while (0);");
}

}  // namespace
}  // namespace cutocl::test
