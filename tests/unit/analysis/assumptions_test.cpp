// Tests which arguments the description lets a host specialise on.
#include "driver/describe.h"
#include "support/placed_module.h"

namespace cutocl::test {
namespace {

Names names_where(const std::string &source, bool module::Argument::*flag) {
  const PlacedModule m(source);
  const module::Kernel kernel = driver::describe(m.module, {}).kernels.at(0);
  Names names;
  for (size_t i = 0; i < kernel.arguments.size(); ++i)
    if (kernel.arguments[i].*flag)
      names.insert(m.function("k").parameters[i]->name);
  return names;
}

Names read_only(const std::string &source) {
  return names_where(source, &module::Argument::is_read_only);
}

Names fixable(const std::string &source) { return names_where(source, &module::Argument::is_mode); }

Names sizes(const std::string &source) { return names_where(source, &module::Argument::is_size); }

bool has_fixable_block(const std::string &source) {
  return driver::describe(PlacedModule(source).module, {}).kernels.at(0).has_fixable_block;
}

TEST(ReadOnly, FollowsUseRatherThanConst) {
  EXPECT_EQ(read_only(R"(
    __device__ int *row(int *p, int i) { return p + 4 * i; }
    __global__ void k(int *index, int *in, const int *cast, int *out, int *counter) {
      row(out, index[0])[1] = in[1];
      const_cast<int *>(cast)[0]++;
      atomicAdd(&counter[*index], 1);
    })"),
            (Names{"index", "in"}));
}

TEST(ReadOnly, FollowsPointersThroughVariablesStructsAndIntegers) {
  EXPECT_EQ(read_only(R"(
    struct View { float *data; __device__ float &at(int i) { return data[i]; } };
    __global__ void k(float *a, float *b, float *c, float *d, float *in) {
      float *target = a;
      for (int i = 0; i < 2; ++i, target = b) *target = in[i];
      View view{c};
      view.at(0) = 1;
      *(float *)((size_t)d + 4) = 1;
    })"),
            Names{"in"});
}

TEST(ReadOnly, LeavesOutWhatOthersMayWrite) {
  EXPECT_EQ(read_only(R"(
    __global__ void k(volatile int *flag, int *stored, int *in, size_t *table) {
      while (*flag < *in) {}
      *table = (size_t)stored;
    })"),
            Names{"in"});
  EXPECT_EQ(read_only(R"(
    __global__ void k(int *in, int *out) {
      __shared__ int *shared;
      shared = out;
      __syncthreads();
      *shared = *in;
    })")
                .count("out"),
            0U);
  EXPECT_EQ(read_only("__global__ void k(int *in, int **out) { **out = *in; }"), Names{});
  EXPECT_EQ(read_only("__global__ void k(int *in, int *out) { __threadfence(); *out = *in; }"),
            Names{});
}

TEST(Fixable, TakesIntegersThatOnlyIndexAndCount) {
  const std::string source = R"(
    __global__ void k(float *x, int n, size_t stride, bool flag, float scale) {
      float sum = 0;
      for (int i = threadIdx.x; i < n; i += blockDim.x) sum += x[i * stride] * scale;
      if (flag) x[blockIdx.x * n] = sum;
    })";
  EXPECT_EQ(fixable(source), (Names{"n", "stride", "flag"}));
  EXPECT_EQ(sizes(source), (Names{"n", "stride"}));
  EXPECT_TRUE(has_fixable_block(source));
}

TEST(Fixable, TakesAShufflesWidthButNotItsValue) {
  EXPECT_EQ(fixable(R"(
    __global__ void k(int *x, int width, int value) {
      x[threadIdx.x] = __shfl_down_sync(~0u, value, width / 2, width);
    })"),
            Names{"width"});
}

TEST(Fixable, LeavesOutData) {
  EXPECT_EQ(fixable(R"(
    __constant__ unsigned table[256];
    __device__ unsigned mixed(unsigned x, unsigned with) { return x + with; }
    __global__ void k(unsigned *x, int n, long stored, int passed, int added, unsigned sought,
                      int threshold, int whitening, int printed) {
      const int i = threadIdx.x;
      if (i >= n) return;
      x[i] = mixed(stored, passed);
      atomicAdd(x, added);
      if (x[i] == sought || x[i] > threshold) x[1] = table[x[i] ^ whitening];
      printf("%d", printed);
    })"),
            Names{"n"});
}

TEST(Fixable, TakesNothingForASizeThatMayBeAKey) {
  EXPECT_EQ(sizes(R"(
    __global__ void k(long *x, int n, long exponent, long pin, long place, unsigned target,
                      long start, int shuffle) {
      for (int bit = threadIdx.x; bit < n; ++bit)
        if (exponent >> bit & 1) x[0] *= 3;
      if (pin == threadIdx.x) x[1] = x[place];
      if ((threadIdx.x * 2654435761u) < target) x[2] = 1;
      if (start + threadIdx.x < n) x[3] = 1;
      x[threadIdx.x * shuffle % n] = 1;
    })"),
            Names{"n"});
}

bool reassigns_structs(const std::string &body) {
  const PlacedModule m("struct S { int a, b; }; __device__ S turn(S s) { return {s.b, s.a}; }"
                       "__global__ void k(S *out) { S s = *out; " +
                       body + " *out = s; }");
  return driver::describe(m.module, {}).kernels.at(0).reassigns_structs;
}

TEST(StructCopies, CountOnlyBetweenAFunctionsOwnObjectsInALoop) {
  EXPECT_TRUE(reassigns_structs("for (int i = 0; i < 3; ++i) s = S{s.b, s.a};"));
  EXPECT_TRUE(reassigns_structs("for (int i = 0; i < 3; ++i) { S t{s.b, i}; s = t; }"));
  EXPECT_FALSE(reassigns_structs("s = S{s.b, s.a};"));
  EXPECT_FALSE(reassigns_structs("for (int i = 0; i < 3; ++i) s = turn(s);"));
  EXPECT_FALSE(reassigns_structs("for (int i = 0; i < 3; ++i) out[i + 1] = s;"));
}

bool meets_host(const std::string &body) {
  const PlacedModule m("__global__ void k(volatile int *flag, int *data) {" + body + "}");
  return driver::describe(m.module, {}).kernels.at(0).meets_host;
}

TEST(HostContact, IsASignalThatNothingInTheKernelAnswers) {
  EXPECT_TRUE(meets_host("*data = 1; *flag = 1;"));
  EXPECT_TRUE(meets_host("while (*flag == 0) {} *data = 1;"));
  EXPECT_TRUE(meets_host("atomicAdd(data, 1); __threadfence_system();"));
  EXPECT_FALSE(meets_host("*data = *flag;"));
  EXPECT_FALSE(meets_host("while (*flag != blockIdx.x) {} ++*data; __threadfence(); *flag += 1;"));
  EXPECT_EQ(names_where("__global__ void k(volatile int *flag, int *in) { while (*flag < *in) {} }",
                        &module::Argument::is_polled),
            Names{"flag"});
}

TEST(Fixable, LeavesOutWhatWouldMakeAConstantFactor) {
  EXPECT_EQ(fixable(R"(
    __device__ void half_of(int n, float &result) { result = n / 2; }
    __global__ void k(float *x, int direct, int passed, int bound, bool choice, int root, int at) {
      float half, factor = 0.3f;
      half_of(passed, half);
      if (choice) factor = 0.7f;
      x[at] += direct * 0.1f;
      x[1] += half * 0.1f;
      x[2] += factor * 0.1f;
      x[3] = expf(root);
      for (int i = 0; i < bound; ++i) x[i] += i * 0.1f;
    })"),
            Names{"at"});
  EXPECT_FALSE(has_fixable_block("__global__ void k(float *x) { *x += blockDim.x * 0.1f; }"));
}

TEST(Fixable, LeavesOutBranchesBetweenAProductAndItsSum) {
  EXPECT_EQ(fixable(R"(
    __global__ void k(float *x, bool has_bias, int n) {
      float product = x[0] * x[1];
      if (has_bias) product += x[2];
      if (threadIdx.x < n) x[3] = product;
    })"),
            Names{"n"});
}

}  // namespace
}  // namespace cutocl::test
