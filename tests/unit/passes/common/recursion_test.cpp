// Tests what recursion costs once it is removed; tests/programs/hard checks its results.
#include "passes/common/recursion/remove_recursion.h"
#include "passes/finish/pin_restored_pointers.h"
#include "support/printed.h"

namespace cutocl::test {
namespace {

Printed without_recursion(const std::string &source) {
  return Printed(source, {.early = {passes::remove_recursion}});
}

TEST(Recursion, TailCallsNeedNoStack) {
  const Printed code = without_recursion(R"(
    __device__ int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
    __device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
    __device__ bool odd(int n);
    __device__ bool even(int n) { return n == 0 || odd(n - 1); }
    __device__ bool odd(int n) { return n != 0 && even(n - 1); }
    __global__ void k(int *p) { *p = gcd(p[0], p[1]) + factorial(p[2]) + even(p[3]); })");
  EXPECT_TRUE(code.has("int next_a = b;"));
  EXPECT_FALSE(code.has("stack"));
}

TEST(Recursion, AFrameKeepsOnlyWhatChangesAndIsNeededLater) {
  const Printed code = without_recursion(R"(
    __device__ float twice(const float &x) { return 2 * x; }
    __device__ float walk(const float *data, int at, int spent) {
      float early = data[spent], late = twice(early);
      return at == 0 ? late : walk(data, at - 1, at) / late;
    }
    __global__ void k(float *p) { *p = walk(p, 5, 0); })");
  EXPECT_TRUE(code.has("stack[stack_depth].late = late;"));
  for (const char *name : {".data", ".at", ".spent", ".early"})
    EXPECT_FALSE(code.has(std::string("stack[stack_depth]") + name));
}

TEST(Recursion, OnlyRestoredPrivatePointersAreVolatile) {
  const Printed code(
      R"(
    __device__ void walk(const int *data, int *own, int *sum, int n) {
      if (n > 0) walk(data + 1, own + 1, sum, n - 1);
      *sum += *own * *data;
    }
    __global__ void k(int *p) { int own[4] = {1, 2}, sum = 0; walk(p, own, &sum, 3); *p = sum; })",
      {.early = {passes::remove_recursion}, .late = {passes::pin_restored_pointers}});
  EXPECT_TRUE(code.has("const int *data, int *volatile own, int *sum,"));
}

TEST(Recursion, PointersInAFrameKeepTheirSpaces) {
  const Printed code = without_recursion(R"(
    struct Hit { const int *found; int count; };
    __device__ void search(const int *data, int *shared, int n, Hit &hit) {
      Hit inner = {data, *shared};
      if (n > 0) search(data + 1, shared + 1, n - 1, inner);
      hit = {inner.found, inner.count + *data + *shared};
    }
    __global__ void k(int *p) { __shared__ int s[8]; Hit hit; search(p, s, 5, hit); *p = *hit.found; })");
  EXPECT_TRUE(code.has("&stack[stack_depth].inner"));
  EXPECT_FALSE(code.has("generic_ptr"));
}

}  // namespace
}  // namespace cutocl::test
