// Tests that each kernel gets only the barriers that it needs.
#include "passes/common/warp/answer_notes.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

Printed answered(const std::string &kernels) {
  return Printed(R"(
    #include <cutocl/notes.h>
    __device__ int chosen() {
      __cutocl::note_if_partial(1);
      return __cutocl::is_noted(1) ? 10 : 20;
    })" + kernels,
                 {.late = {passes::warp::answer_notes}});
}

TEST(AnswerNotes, EachKernelHasItsOwnAnswer) {
  const Printed printed = answered(R"(
    __global__ void k(int *p) { *p = chosen(); __cutocl::note(2); }
    __global__ void noting(int *p) { *p = chosen(); __cutocl::note(1); })");
  EXPECT_EQ(printed.body(), "*p = chosen();");
  EXPECT_EQ(printed.body("chosen"), "return 20;");
  EXPECT_EQ(printed.body("noting"), "*p = chosen_2();");
  EXPECT_EQ(printed.body("chosen_2"), "return 10;");
}

TEST(AnswerNotes, SomeCountOnlyWhereThreadsPart) {
  const Printed printed = answered(R"(
    __device__ int meeting() { __syncthreads(); __cutocl::note_if_partial(1); return chosen(); }
    __global__ void k(int *p, int n) { if (n > 0) *p = meeting(); }
    __global__ void parting(int *p) { if (threadIdx.x > 0) *p = meeting(); })");
  EXPECT_EQ(printed.body("chosen"), "return 20;");
  EXPECT_EQ(printed.body("chosen_2"), "return 10;");
}

}  // namespace
}  // namespace cutocl::test
