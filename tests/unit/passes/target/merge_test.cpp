// Tests how the forms of several targets become one text.
#include "ir/walk.h"
#include "passes/target/allow_inlining.h"
#include "passes/target/converge/converge.h"
#include "passes/target/merge/forms.h"
#include "support/printed.h"

#include <llvm/ADT/StringRef.h>

namespace cutocl::test {
namespace {

void make_converged_forms(ir::Module &module, passes::Context &context) {
  passes::make_forms(module, ir::kTargets, [&](const ir::Target &target) {
    if (target.needs_convergence)
      passes::warp::converge(module, context, target);
    if (target.allow_inlining)
      passes::allow_inlining(module, context, target);
  });
}

Printed merged(const std::string &source) {
  Printed code(source, {.late = {make_converged_forms}});
  const std::string remark =
      "// All threads must reach each barrier; flags say which of them take part.\n";
  for (size_t at = 0; (at = code.text.find(remark)) != std::string::npos;)
    code.text.erase(at, remark.size());
  return code;
}

size_t occurrences(const Printed &code, const std::string &part) {
  return llvm::StringRef(code.text).count(part);
}

TEST(Merge, ChangesNothingWhereTheFormsAgree) {
  const std::string source = R"(
    __global__ void k(int *p, int n) {
      // A comment.
      for (int i = 0; i < n; ++i) { p[threadIdx.x] += i; __syncthreads(); }
    })";
  EXPECT_EQ(merged(source).text, Printed(source).text);
}

TEST(Merge, SharesFlagsAndLiftsTheAuthorsComment) {
  EXPECT_EQ(merged(R"(
    __global__ void k(int *p, int t) {
      t = threadIdx.x;
      // Some only.
      if (t < 8) { p[t] = 1; __syncthreads(); }
    })")
                .body(),
            "t = get_local_id(0); // Some only. #ifdef CUTOCL_NVIDIA if (t < 8) { p[t] = 1; "
            "barrier(); } #else bool taken = t < 8; if (taken) p[t] = 1; barrier(); #endif");
}

TEST(Merge, WritesTheAuthorsCodeOnceWhereOnlyPoclNeedsFlags) {
  const std::string body =
      merged("__global__ void k(int n) { switch (n) { case 0: __syncthreads(); } }").body();
  EXPECT_TRUE(body.starts_with(
      "#ifndef POCL_DEVICE_ADDRESS_BITS switch (n) { case 0: barrier(); } #else int selector = n;"))
      << body;
  EXPECT_EQ(body.find("CUTOCL_NVIDIA"), std::string::npos);
}

TEST(Merge, GoesIntoAStatementThatAllFormsHave) {
  EXPECT_TRUE(merged(R"(
    __global__ void k(int *p, int n) {
      for (int i = 0; i < n; ++i) { p[i] = 0; if (threadIdx.x < 8) __syncthreads(); }
    })")
                  .body()
                  .starts_with("for (int i = 0; i < n; ++i) { p[i] = 0; #ifdef CUTOCL_NVIDIA"));
}

TEST(Merge, RepeatsCommonStatementsOnlyIfThatIsShorter) {
  const auto around = [](const std::string &common) {
    const std::string differs = "if (threadIdx.x < 8) __syncthreads();";
    return merged("__global__ void k(int *p) {" + differs + common + differs + "}");
  };
  EXPECT_EQ(occurrences(around("p[0] = 1;"), "#ifdef"), 1);
  const Printed apart = around("p[0] = 1; p[1] = 1; p[2] = 1; p[3] = 1;");
  EXPECT_EQ(occurrences(apart, "#ifdef"), 2);
  EXPECT_EQ(occurrences(apart, "p[0] = 1;"), 1);
}

TEST(Merge, PrintsOneCopyOfAFunctionForTheFormsThatCallIt) {
  const Printed code = merged(R"(
    __device__ void part(int *p) { if (threadIdx.x < 4) { *p = 1; __syncthreads(); } }
    __global__ void k(int *p) { if (threadIdx.x < 8) part(p); })");
  EXPECT_EQ(occurrences(code, "static void part_if"), 1);
  EXPECT_EQ(code.body("part").find('#'), std::string::npos);
  EXPECT_EQ(code.body("part_if").find('#'), std::string::npos);
}

TEST(Merge, KeepsNoinlineForTheFormsThatHaveIt) {
  EXPECT_TRUE(merged(R"(
    __device__ __noinline__ int own() { return threadIdx.x; }
    __global__ void k(int *p) { *p = own(); })")
                  .has("#if !defined(CUTOCL_NVIDIA) && !defined(POCL_DEVICE_ADDRESS_BITS)\n"
                       "__attribute__((noinline))\n#endif\nstatic int own("));
}

template <const ir::Target &Chosen> void alone(ir::Module &module, passes::Context &context) {
  if (Chosen.needs_convergence)
    passes::warp::converge(module, context, Chosen);
}

template <const ir::Target &Chosen> void taken_out(ir::Module &module, passes::Context &context) {
  make_converged_forms(module, context);
  for (const auto &function : module.functions)
    passes::keep_form(function->body, Chosen);
}

void drop_comments(ir::Module &module, passes::Context & /*context*/) {
  for (const auto &function : module.functions)
    ir::for_each_stmt(function->body, [](ir::Stmt &stmt) { stmt.comments = {}; });
}

template <const ir::Target &Chosen> void expect_form_survives(const std::string &source) {
  EXPECT_EQ(Printed(source, {.late = {taken_out<Chosen>, drop_comments}}).text,
            Printed(source, {.late = {alone<Chosen>, drop_comments}}).text)
      << Chosen.name;
}

TEST(Merge, LeavesEachTargetItsOwnForm) {
  const std::string source = R"(
    __device__ int next(int v, int n) { if (n) return 0; return __shfl_down_sync(~0u, v, 1); }
    __global__ void k(int *p, int n, int m) {
      int t = threadIdx.x;
      if (t > n) return;
      if (m) { if (t < 32) p[t] = next(p[t], n); __syncthreads(); }
      if (t < 32) for (int i = 0; i < 4; ++i) { p[t] = i; __syncwarp(); }
      while (m--) for (int i = t; i < n; i += 64) { if (p[i]) continue; __syncthreads(); }
      p[t] = 2;
    })";
  expect_form_survives<ir::kNvidia>(source);
  expect_form_survives<ir::kPocl>(source);
  expect_form_survives<ir::kPortable>(source);
}

}  // namespace
}  // namespace cutocl::test
