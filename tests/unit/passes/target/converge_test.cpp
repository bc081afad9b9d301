// Tests which code gets flags, and what they look like. tests/fuzz checks what they compute.
#include "passes/common/warp/gotos.h"
#include "passes/target/converge/converge.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

using namespace passes::warp;

template <const ir::Target &Chosen = ir::kPortable> Printed converged(const std::string &source) {
  const Pass pass = [](ir::Module &module, passes::Context &context) {
    converge(module, context, Chosen);
  };
  return Printed(source, {.late = {structure_gotos, pass}});
}

/// The function from its first rewritten part on.
std::string flagged(const Printed &code, const std::string &function = "k") {
  const std::string body = code.body(function);
  const std::string opening = "take part. ";
  const size_t begin = body.find(opening);
  return begin == std::string::npos ? "" : body.substr(begin + opening.size());
}

TEST(Converge, LeavesUniformCodeAlone) {
  const std::string source = R"(
    struct Range { int own, count; };
    __device__ void rounds(const Range &range) { for (int i = 0; i < range.count; ++i) __syncthreads(); }
    __global__ void k(const int *in, int *out, int n) {
      __shared__ int more;
      if (blockIdx.x >= n) return;
      for (int i = 0; i < in[blockIdx.x]; ++i) {
        if (threadIdx.x < i) out[i] = 1;
        __syncthreads();
        if (more == 0) break;
      }
      while (__syncthreads_or(out[threadIdx.x]--)) {}
      Range range;
      range.own = threadIdx.x, range.count = n;
      rounds(range);
      if (threadIdx.x > 0) return;
      *out = 0;
    }
    __global__ void vote(int *out) { if (__all_sync(~0u, out[threadIdx.x])) return; *out = 1; })";
  EXPECT_EQ(converged(source).text, Printed(source).text);
  EXPECT_EQ(converged<ir::kPocl>(source).text, Printed(source).text);
}

TEST(Converge, SeesDivergenceThroughVariablesCallsAndMemory) {
  const Printed code = converged(R"(
    __device__ void own(int &n) { n = threadIdx.x; }
    __global__ void control(int n) { if (threadIdx.x) n = 0; if (n) __syncthreads(); }
    __global__ void reference(int n) { own(n); if (n) __syncthreads(); }
    __global__ void written(int *p) { if (*p) __syncthreads(); p[blockIdx.x] = 0; }
    __global__ void atomic(int *p) { if (atomicAdd(p, 1)) __syncthreads(); })");
  for (const char *kernel : {"control", "reference", "written", "atomic"})
    EXPECT_NE(flagged(code, kernel), "") << kernel;
}

TEST(Converge, TurnsAnEarlyReturnIntoAFlag) {
  EXPECT_EQ(flagged(converged(R"(
    __global__ void k(int *p, int n) {
      int t = threadIdx.x;
      if (t >= n) return;
      p[t] = 1;
      __syncthreads();
      p[t] = 2;
    })")),
            "bool active = t < n; if (active) p[t] = 1; barrier(); if (!active) return; p[t] = 2;");
}

TEST(Converge, TestsLastInALoopThatThreadsLeaveOneByOne) {
  EXPECT_EQ(flagged(converged(R"(
    __global__ void k(int *p, int n) {
      for (int i = threadIdx.x; i < n; i += 64) { p[i] = 1; __syncthreads(); }
    })")),
            "int i = get_local_id(0); bool looping = i < n; do { if (looping) p[i] = 1; barrier(); "
            "if (looping) i += 64; looping = looping && i < n; } "
            "while (cutocl_anyone_in_block(looping));");
}

TEST(Converge, KeepsAFixedLoopUnderADivergentBranch) {
  EXPECT_EQ(flagged(converged(R"(
    __global__ void k(int *p) {
      int t = threadIdx.x;
      if (t < 32) for (int i = 0; i < 4; ++i) { p[t] = i; __syncwarp(); }
    })")),
            "bool taken = t < 32; for (int i = 0; i < 4; ++i) { if (taken) p[t] = i; "
            "cutocl_syncwarp(0xffffffffu); }");
}

TEST(Converge, KeepsWarpsTogetherInALoopThatHoldsAVoteOfTheBlock) {
  const std::string body = flagged(converged(R"(
    __global__ void k(int n) {
      __syncthreads();
      for (int i = threadIdx.x; i < 99; i += 64)
        for (int j = 0; j < n % 4; ++j) __syncwarp();
    })"));
  EXPECT_NE(body.find("wanted = cutocl_anyone_in_block(looping);"), std::string::npos) << body;
  EXPECT_TRUE(body.ends_with("while (cutocl_anyone_in_block(looping));")) << body;
}

TEST(Converge, PairsTheBarriersOfTwoArms) {
  EXPECT_EQ(flagged(converged(R"(
    __global__ void k(int *p) {
      int t = threadIdx.x;
      if (t < 32) { __syncthreads(); p[1] = p[0]; } else { p[0] = 1; __syncthreads(); }
    })")),
            "bool taken = t < 32; bool not_taken = !taken; if (not_taken) p[0] = 1; barrier(); "
            "if (taken) p[1] = p[0];");
}

TEST(Converge, CopiesAFunctionForTheCallsOfSomeThreads) {
  const Printed code = converged(R"(
    __device__ void step(int *p) { *p = 1; __syncthreads(); }
    __global__ void k(int *p) { step(p); if (threadIdx.x < 8) step(p); })");
  EXPECT_TRUE(code.has("_if(p, taken);"));
  EXPECT_TRUE(code.has("  if (active)\n    *p = 1;\n  barrier();"));
}

TEST(Converge, FlattensWhatPoclMiscompilesForItAlone) {
  const std::string source = R"(
    __global__ void choice(int n) { switch (n) { case 0: __syncthreads(); } }
    __global__ void beside(int n) { if (n) __syncthreads(); if (threadIdx.x < 8) __syncwarp(); }
    __global__ void nested(int n) {
      while (n--) for (int i = threadIdx.x; i < 99; i += 64) __syncwarp();
    }
    __global__ void then_parts(int *p, int n) {
      if (n) { __syncthreads(); if (threadIdx.x) return; }
      *p = 1;
    }
    __device__ void leaves(int n) { if (n) return; __syncthreads(); }
    __global__ void calls(int n) { leaves(n); if (threadIdx.x < 8) __syncwarp(); })";
  const Printed code = converged<ir::kPocl>(source);
  const Printed plain = converged(source);
  for (const char *function : {"choice", "then_parts", "leaves"}) {
    EXPECT_NE(flagged(code, function), "") << function;
    EXPECT_EQ(flagged(plain, function), "") << function;
  }
  EXPECT_TRUE(plain.body("nested").starts_with("while (n--)"));
  EXPECT_TRUE(plain.body("beside").starts_with("if (n) barrier();"));
  EXPECT_EQ(code.body("nested").find("while (n--)"), std::string::npos);
  EXPECT_NE(flagged(code, "beside").find("barrier();"), std::string::npos);
}

TEST(StructureGotos, ReplacesOnlyThoseThatPassAMeeting) {
  const Printed code(R"(
    __global__ void back(int n) { again: __syncthreads(); if (--n) goto again; }
    __global__ void plain(int *p) { __syncthreads(); if (*p) goto end; *p = 1; end: p[1] = 1; })",
                     {.late = {structure_gotos}});
  EXPECT_EQ(code.body("back"), "bool finished = true; do { finished = true; barrier(); "
                               "if (--n) finished = false; } while (!finished);");
  EXPECT_TRUE(code.has("goto end;"));
}

}  // namespace
}  // namespace cutocl::test
