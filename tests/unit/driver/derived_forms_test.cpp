// Tests which derived form a kernel gets, and what its threads keep across meetings.
#include "driver/generate.h"
#include "support/printed.h"

#include <llvm/ADT/StringRef.h>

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

TEST(DerivedForms, LanesThatMeetApartGetTheBarrierThatAllowsIt) {
  for (const std::string meet : {"asm volatile(\"barrier.sync 0;\");",
                                 "[] { __barrier_sync(0); }();", "__barrier_sync(0);"}) {
    Diagnostics diagnostics;
    const std::string source = "__global__ void k(int *p) { if (threadIdx.x % 2) { *p = 1; " +
                               meet + " } else { " + meet + " p[1] = *p; } }";
    const auto code = driver::generate(lowered(source, diagnostics), "test.cu", {}, diagnostics);
    EXPECT_NE(code->source.find("barrier.sync"), std::string::npos) << code->source;
  }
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

/// How often `part` stands in the first machine-only text of a kernel with this body.
size_t count_in_form(const std::string &body, const std::string &part) {
  const module::Description found =
      described("__global__ void k(int *p, int **stored, int n) { int sum = 0;" + body + "}");
  return llvm::StringRef(found.sources.at(0)).count(part);
}

TEST(DerivedForms, ALoopGoesRoundByRoundUnlessEachThreadWalksItsOwnMemory) {
  const auto rounds = [](const std::string &loop) {
    return count_in_form(loop + "p[threadIdx.x] = __syncthreads_count(sum);",
                         "(CUTOCL_HAS_ROUNDS &&");
  };
  EXPECT_EQ(rounds("for (int i = threadIdx.x; i < n; i += blockDim.x) sum += p[i];"), 1);
  EXPECT_EQ(rounds("if (threadIdx.x < n) for (int i = 0; i < n; ++i) sum += p[i];"), 1);
  EXPECT_EQ(rounds("for (int i = 0; i < n; ++i) sum += p[threadIdx.x * n + i];"), 0);
  EXPECT_EQ(rounds("if (threadIdx.x == 0) for (int i = 0; i < n; ++i) sum += p[i];"), 0);
}

TEST(DerivedForms, OnlyWhatMayBeAStoredPointerIsLookedUp) {
  const auto searches = [](const std::string &body) {
    return count_in_form(body, "address_on_device(") - 1;
  };
  EXPECT_EQ(searches("for (int *q = p; sum < n; ++q) sum += *q; *stored[0] = sum;"), 1);
  EXPECT_EQ(searches("int *q = n ? p : stored[0]; *q = p[1];"), 1);
  EXPECT_EQ(searches("int *q = p + n; *q = *stored[1]; stored[0] = q;"), 2);
  EXPECT_EQ(count_in_form("while (n--) stored[0][n] = 0;", "address_nearby(") - 1, 1);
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
