// Tests the passes that clear away what lowering leaves.
#include "passes/finish/tidy.h"
#include "passes/finish/trim_signatures.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

Printed tidied(const std::string &source) { return Printed(source, {.late = {passes::tidy}}); }

Printed trimmed(const std::string &source) {
  return Printed(source, {.late = {passes::trim_signatures}});
}

TEST(Tidy, DropsWhatNothingReadsButKeepsItsEffects) {
  const Printed code = tidied(R"(
    __device__ int bump(int *p) { return ++*p; }
    __global__ void k(int *p) { int idle = *p; int unread = bump(p); unread = 2; label: *p; }
    __global__ void marked(int *p) { volatile int kept = *p; })");
  EXPECT_EQ(code.body(), "bump(p);");
  EXPECT_EQ(code.body("marked"), "volatile int kept = *p;");
}

TEST(Tidy, DropsOnlyTheReturnsThatEndTheFunctionAnyway) {
  const Printed code = tidied(R"(
    __global__ void k(int *p) { if (*p) return; if (p[1]) { *p = 1; return; } return; }
    __global__ void loops(int *p) { while (*p) return; })");
  EXPECT_EQ(code.body(), "if (*p) return; if (p[1]) *p = 1;");
  EXPECT_EQ(code.body("loops"), "while (*p) return;");
}

TEST(Tidy, FoldsATemporaryOnlyWhereNoCallCanTell) {
  const Printed code = tidied(R"(
    __device__ int next(int &n) { return ++n; }
    __global__ void k(int *p, int n) { for (int i = 0; i < 4; ++i) p[i] = next(n); }
    __global__ void seen(int *p, int n) { p[n] = next(n); }
    __global__ void loaded(int *p) { p[*p] = next(*p); }
    __global__ void named(int *p) { int doubled = *p * 2; *p = doubled; })");
  EXPECT_EQ(code.body(), "for (int i = 0; i < 4; ++i) p[i] = next_private(&n);");
  EXPECT_EQ(code.body("seen"), "int value = next_private(&n); p[n] = value;");
  EXPECT_EQ(code.body("loaded"), "int value = next_global(p); p[*p] = value;");
  EXPECT_EQ(code.body("named"), "int doubled = *p * 2; *p = doubled;");
}

TEST(TrimSignatures, DropsEmptyObjectsThatAreOnlyPassedOn) {
  const Printed code = trimmed(R"(
    struct Tag {};
    __device__ int inner(Tag, int x, int ignored) { return x; }
    __device__ int outer(Tag tag, int x) { return inner(tag, x, 0); }
    __global__ void k(int *p, Tag tag) { *p = outer(tag, 1); })");
  EXPECT_TRUE(code.has("int inner(int x, int ignored)"));
  EXPECT_TRUE(code.has("k(__global int *p, Tag tag)"));
  EXPECT_EQ(code.body(), "*p = outer(1);");
}

TEST(TrimSignatures, DropsAHandedBackParameterOnlyIfNoCallerTakesIt) {
  const Printed code = trimmed(R"(
    __device__ int &raise(int &n) { ++n; return n; }
    __device__ int &lower(int &n) { --n; return n; }
    __global__ void k(int *p) { raise(lower(*p)); })");
  EXPECT_TRUE(code.has("static void raise("));
  EXPECT_TRUE(code.has("static __global int *lower("));
}

}  // namespace
}  // namespace cutocl::test
