// Tests which derived form a kernel gets, and what its threads keep across meetings.
#include "driver/generate.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

/// The verifier checks each form.
module::Description described(const std::string &source) {
  Diagnostics diagnostics;
  const auto code =
      driver::generate(lowered(source, diagnostics), "test.cu", {.verify = true}, diagnostics);
  return code ? code->description : module::Description();
}

std::string form_names(const module::Kernel &kernel) {
  std::string names;
  for (const module::Form &form : kernel.forms)
    names += form.name + " ";
  return names;
}

TEST(DerivedForms, EachKernelGetsTheCheapestThatIsRight) {
  const module::Description found = described(R"(
    __global__ void alone(int *p) { p[threadIdx.x] = 1; }
    __global__ void meets(int *p) { p[threadIdx.x] = __syncthreads_count(*p); }
    __global__ void waits(volatile int *p) { while (*p == 0) {} })");
  ASSERT_EQ(found.kernels.size(), 3);
  EXPECT_EQ(form_names(found.kernels[0]), "nvidia pocl portable split ");
  EXPECT_EQ(form_names(found.kernels[1]), "nvidia pocl portable looped ");
  EXPECT_EQ(form_names(found.kernels[2]), "nvidia resumable ");
  EXPECT_EQ(found.sources.size(), 2);
}

TEST(DerivedForms, OnlyWhatDiffersAndLastsBecomesAnArray) {
  const module::Description found = described(R"(
    __device__ float exchange(float *tile, float value) {
      tile[threadIdx.x] = value;
      __syncthreads();
      return tile[threadIdx.x ^ 1];
    }
    __global__ void k(float *p, int n) {
      __shared__ float tile[64];
      const int place = blockIdx.x * 64 + threadIdx.x;
      float sum = 0;
      for (int round = 0; round < n; ++round) {
        const float loaded = p[place + round];
        sum += exchange(tile, loaded * loaded);
        __syncthreads();
      }
      p[place] = sum;
    })");
  const std::string &text = found.sources.at(0);
  EXPECT_NE(text.find("float sum[CUTOCL_SHARE];"), std::string::npos) << text;
  EXPECT_NE(text.find("\n  ++round"), std::string::npos) << text;
  for (const char *name : {"place[", "loaded[", "round_["})
    EXPECT_EQ(text.find(name), std::string::npos) << text;
}

TEST(DerivedForms, AFrameHoldsWhatAPointerMayReachLater) {
  const module::Description found = described(R"(
    __global__ void k(volatile int *p) {
      int before[100] = {}, kept[10] = {};
      before[p[1]] = 1;
      int *chosen = kept + before[p[2]];
      while (*p == 0) {}
      p[3] = *chosen;
    })");
  EXPECT_EQ(found.kernels.at(0).forms.back().frame_bytes, 10 * sizeof(int) + sizeof(int *));
}

}  // namespace
}  // namespace cutocl::test
