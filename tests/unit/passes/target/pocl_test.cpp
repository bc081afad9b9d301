// Tests that only the kernels that need a workaround for PoCL get it. The programs in
// tests/programs/defaults check that it works.
#include "passes/target/pocl/keep_loaded_values.h"
#include "passes/target/pocl/keep_threads_apart.h"
#include "passes/target/pocl/open_branches.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

using namespace passes::pocl;

/// Each body becomes a kernel, which must call the function just if its entry says so.
template <auto Workaround>
void expect_calls(const std::string &function,
                  const std::vector<std::pair<std::string, bool>> &bodies) {
  std::string source;
  for (size_t i = 0; i < bodies.size(); ++i)
    source += "__global__ void k" + std::to_string(i) +
              "(int *p, const int *q, int n) { int t = threadIdx.x, v = 0; " + bodies[i].first +
              " }\n";
  const Pass pass = [](ir::Module &module, passes::Context &context) {
    Workaround(module, context, ir::kPocl);
  };
  const Printed code(source, {.late = {pass}});
  for (size_t i = 0; i < bodies.size(); ++i)
    EXPECT_EQ(code.body("k" + std::to_string(i)).find(function) != std::string::npos,
              bodies[i].second)
        << bodies[i].first;
}

TEST(Pocl, KeepsThreadsApartWhereAValueDependsOnThePath) {
  expect_calls<keep_threads_apart>(
      "cutocl_keep_threads_apart",
      {{"while (q[t + v]) ++v; __syncthreads(); p[t] = v;", true},
       {"if (n || q[t]) v = 1; __syncthreads(); p[t] = v;", true},
       {"if (t < n) __syncwarp();", true},
       {"while (q[t + v]) ++v; p[t] = v;", false},
       {"for (int i = t; i < n; i += 64) v += q[i]; __syncthreads(); p[t] = v;", false},
       {"if (blockIdx.x > n) return; v = t < n ? q[t] : 0; __syncthreads();", false},
       {"for (v = n; v; v /= 2) { if (t < v) p[t] += 1; __syncthreads(); }", false}});
}

TEST(Pocl, KeepsLoopsApartThatOnlySomeThreadsRun) {
  const std::string sum = "for (int i = 0; i < n; ++i) v += q[i + t];";
  expect_calls<keep_threads_apart>("cutocl_keep_loops_apart",
                                   {{"if (n || q[t]) " + sum, true},
                                    {"do { " + sum + " } while (q[v]);", true},
                                    {sum, false},
                                    {"if (n || q[t]) p[t] = 1;", false},
                                    {"if (t >= n) return; if (n > 9) " + sum, false},
                                    {"for (int j = t; j < n; j += 64) if (n > 9) " + sum, false}});
}

TEST(Pocl, OpensAPathThatStartsWithABranch) {
  expect_calls<open_branches>("cutocl_open_branch",
                              {{"if (n) { if (t) p[t] = 1; __syncthreads(); }", true},
                               {"if (n) return; if (t) p[t] = 1; __syncthreads();", true},
                               {"if (n) { p[t] = 0; if (t) p[t] = 1; __syncthreads(); }", false},
                               {"for (; v < n; ++v) { if (t) p[t] = 1; __syncthreads(); }", false},
                               {"__syncthreads(); if (n) return; if (t) p[t] = 1;", false}});
}

TEST(Pocl, KeepsAValueThatOutlivesAWrite) {
  expect_calls<keep_loaded_values>(
      "cutocl_keep_loaded_values",
      {{"v = q[63 - t]; __syncthreads(); p[t] = v;", true},
       {"v = p[t]; for (int i = 0; i < n; ++i) p[t] = v + i;", true},
       {"v = q[t]; for (int i = 0; i < n; ++i) p[t] = v + i;", false},
       {"for (int i = t; i < n; i += 64) { int x = p[i]; p[i] = x * x; }", false},
       {"p[t] = q[t]; __syncthreads(); v = p[63 - t]; p[t + 64] = v;", false}});
}

}  // namespace
}  // namespace cutocl::test
