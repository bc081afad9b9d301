// Each check launches a kernel from kernels/, and works out on the host what CUDA defines for it.
#include "checks.h"

#include <cutocl/devices.h>
#include <unistd.h>

#include <cstdio>
#include <limits>
#include <random>

#include "addresses.cl.h"
#include "basics.cl.h"
#include "launching.h"

namespace cutocl::self_test {
namespace {

using Ints = std::vector<int>;
using Longs = std::vector<long long>;
using Words = std::vector<unsigned>;

// Small enough for any device, and still two warps.
constexpr int kThreads = 64;
constexpr int kBlocks = 256;
const Shape kOneThread = {1, 1}, kOneBlock = {1, kThreads}, kManyBlocks = {kBlocks, kThreads};

Means means_of(cutoclFeature feature) {
  return cutoclIsNative(feature) ? Means::Native : Means::Emulated;
}

int attribute(cudaDeviceAttr which) {
  int value = 0;
  require(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

Ints ascending(int count) {
  return tabulate<int>(count, [](int i) { return i; });
}

Ints descending(int count) {
  return tabulate<int>(count, [&](int i) { return count - 1 - i; });
}

template <class T> std::vector<T> random_reals(int count, T least, T most) {
  std::mt19937 generator;
  std::uniform_real_distribution<T> distribution(least, most);
  return tabulate<T>(count, [&](int) { return distribution(generator); });
}

Means launches() {
  constexpr int kCount = 2 * 3 * 4 * 5 * 7, kSkipped = 3;
  unsigned *memory = upload(Words(kSkipped + kCount));
  launch("number_threads", {{2, 3, 4}, {5, 7}}, memory + kSkipped);
  expect(download(memory, kSkipped + kCount), tabulate<unsigned>(kSkipped + kCount, [](int i) {
           return std::max(0, i - kSkipped + 1);
         }));
  return Means::Native;
}

Means variables() {
  expect(after("weigh", {1, 4}, Ints{1, 2, 3, 4}), {103, 110, 121, 144});
  return Means::Native;
}

Means struct_arguments() {
  struct {
    int low = 1, high = 2;
  } const pair;
  expect(after("fibonacci", {1, 8}, Ints(8), pair), {1, 2, 3, 5, 8, 13, 21, 34});
  return Means::Native;
}

Means barriers() {
  const int threads = std::min(2 * kThreads, attribute(cudaDevAttrMaxThreadsPerBlock));
  expect(after("reverse", {1, dim3(threads)}, ascending(threads)), descending(threads));
  return Means::Native;
}

Means large_blocks() {
  if (const int most = attribute(cudaDevAttrMaxThreadsPerBlock); most < 1024)
    throw Absent{"a block may have " + std::to_string(most) + " threads"};
  expect(after("reverse", {1, 1024}, ascending(1024)), descending(1024));
  return Means::Native;
}

Means shared_memory() {
  const unsigned bytes = attribute(cudaDevAttrMaxSharedMemoryPerBlock);
  const int count = static_cast<int>(bytes / sizeof(int));
  expect(after("reverse_many", {1, kThreads, bytes}, ascending(count), count), descending(count));
  return Means::Native;
}

Means local_pointers() {
  constexpr int kSizeOfView = 24;
  expect(after("read_views", kOneBlock, ascending(kThreads)),
         tabulate<int>(kThreads, [](int i) { return (i % 2 ? 62 : 31) + 'v' + kSizeOfView; }));
  return Means::Native;
}

long long shuffled(int index) {
  const int own = index / 4, lane = own % 32;
  const long long results[] = {own / 16 * 16 + 5, lane < 3 ? own : own - 3,
                               lane < 30 ? own + 2 : own, (own ^ 17) * 0x100000001LL};
  return results[index % 4];
}

Means shuffles() {
  // Arc walks the second block by columns, and the rows of the third are no whole warps.
  for (const dim3 block : {dim3(kThreads), dim3(96, 2), dim3(4, 16)})
    if (const int threads = static_cast<int>(block.x * block.y);
        threads <= attribute(cudaDevAttrMaxThreadsPerBlock))
      expect(after("shuffle", {1, block}, Longs(4 * size_t(threads))),
             tabulate<long long>(4 * threads, shuffled));
  return means_of(cutoclFeatureWarps);
}

unsigned voted(int index) {
  const int own = index / 4;
  const unsigned results[] = {own < 32 ? 0x49249249U : 0x92492492U, own < 32 ? 2U : 1U,
                              0xffU << own % 32 / 8 * 8, 13};
  return results[index % 4];
}

Means votes() {
  expect(after("vote", kOneBlock, Words(size_t{4} * kThreads)),
         tabulate<unsigned>(4 * kThreads, voted));
  return means_of(cutoclFeatureWarps);
}

Means divergence() {
  const auto sum_of_group = [](int i) {
    return i % 32 >= 16 ? i : i < 32 ? i / 2 * 4 + 1 : i / 4 * 16 + 6;
  };
  expect(after("diverge", kOneBlock, Ints(kThreads)), tabulate<int>(kThreads, sum_of_group));
  return means_of(cutoclFeatureWarps);
}

/// A missing fence shows only now and then.
Means fences() {
  constexpr unsigned kWriters = 4096;
  for (int round = 0; round < 20; ++round)
    expect({after("gather", {kWriters, 1}, Words(1 + kWriters), upload(Words(1))).front()},
           Words{kWriters * (kWriters + 1) / 2});
  return Means::Native;
}

Means atomics() {
  constexpr unsigned kAll = kBlocks * kThreads;
  expect(after("count", kManyBlocks, Words(3)), {3 * kAll, kAll - 1, kAll % 1000});
  return Means::Native;
}

Means float_atomics() {
  constexpr float kSum = kBlocks * kThreads * 0.25F;
  expect(after("count_floats", kManyBlocks, std::vector<float>(2)), {kSum, kSum});
  return means_of(cutoclFeatureFloatAtomics);
}

Means atomics64() {
  constexpr long long kAll = static_cast<long long>(kBlocks) * kThreads;
  expect(after("count_longs", kManyBlocks, Longs(2)), {kAll * 0xffffffff, (kAll - 1) << 32});
  return means_of(cutoclFeatureAtomics64);
}

float rounded_up(double x) {
  const auto nearest = static_cast<float>(x);
  return nearest < x ? std::nextafter(nearest, std::numeric_limits<float>::max()) : nearest;
}

Means doubles() {
  const std::vector<double> in = random_reals(4 * kThreads, 0.1, 1000.0);
  const auto result = [&](int i) {
    const double x = in[i - i % 4], y = in[i - i % 4 + 1];
    const double results[] = {std::fma(x, y, x), x / y, std::sqrt(x) + y, rounded_up(x)};
    return results[i % 4];
  };
  expect(after("calculate_doubles", kOneBlock, in), tabulate<double>(4 * kThreads, result));
  return means_of(cutoclFeatureDoubles);
}

Means division() {
  constexpr int kCount = 2 * kBlocks * kThreads;
  const std::vector<float> in = random_reals(kCount, 0.1F, 1000.0F);
  const auto result = [&](int i) { return i % 2 ? std::sqrt(in[i - 1]) : in[i] / in[i + 1]; };
  expect(after("divide", kManyBlocks, in), tabulate<float>(kCount, result));
  return means_of(cutoclFeatureRoundedDivision);
}

Means denormals() {
  const std::vector<float> found =
      after("multiply", {1, 3}, std::vector{1.0F, 0x1p-126F, 0x1p-140F}, 0.25F);
  if (found == std::vector{0.25F, 0.0F, 0.0F} && !cutoclIsNative(cutoclFeatureDenormals))
    throw Absent{"the driver says that it flushes them to zero, and does"};
  expect(found, {0.25F, 0x1p-128F, 0x1p-142F});
  return Means::Native;
}

Means functions() {
  const std::vector<float> in = random_reals(4 * kThreads, 1.1F, 3.0F);
  const auto result = [&](int i) {
    const double x = in[i - i % 4];
    const double results[] = {std::exp(x), std::log(x), std::sin(x), std::pow(x, 1.5)};
    return results[i % 4];
  };
  constexpr double kOpenClBound = 16 * 0x1p-23;  // of pow, the loosest
  expect(after("calculate_functions", kOneBlock, in), tabulate<float>(4 * kThreads, result),
         kOpenClBound);
  return Means::Native;
}

Means managed_memory() {
  void *memory = nullptr;
  require(cudaMallocManaged(&memory, 2 * sizeof(float), cudaMemAttachGlobal));
  auto *values = static_cast<float *>(memory);
  values[0] = 1;
  for (int round = 1; round <= 2; ++round) {
    values[1] = static_cast<float>(round);
    launch("multiply", {1, 2}, values, 3.0F);
  }
  expect(std::vector(values, values + 2), {9.0F, 6.0F});
  return means_of(cutoclFeatureManagedMemory);
}

Means stored_pointers() {
  struct Node {
    const Node *next;
    long long value;
  };
  const Node *head = nullptr;
  for (const long long value : {30, 20, 10})
    head = upload(std::vector<Node>{{head, value}});
  expect(after("walk", kOneThread, Longs(3), head), {10, 20, 30});
  return means_of(cutoclFeatureStoredPointers);
}

Means textures() {
  const float texels[2][4] = {{0, 4, 8, 12}, {16, 20, 24, 28}};
  const cudaChannelFormatDesc format = {32, 0, 0, 0, cudaChannelFormatKindFloat};
  cudaResourceDesc resource = {.resType = cudaResourceTypeArray};
  cudaArray_t &array = resource.res.array.array;
  require(cudaMallocArray(&array, &format, 4, 2, 0));
  require(cudaMemcpy2DToArray(array, 0, 0, texels, sizeof texels[0], sizeof texels[0], 2,
                              cudaMemcpyHostToDevice));
  const cudaTextureDesc sampling = {.addressMode = {cudaAddressModeClamp, cudaAddressModeClamp},
                                    .filterMode = cudaFilterModeLinear};
  cudaTextureObject_t texture = 0;
  require(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  // A quarter of the way to the next column, and half way between the rows.
  expect(after("sample", {1, 4}, std::vector<float>(4), texture), {9.0F, 13.0F, 17.0F, 20.0F});
  return Means::Emulated;
}

Means cycle_counter() {
  constexpr long long kPeriod = 3 << 20;
  const Longs found = after("watch_clock", kOneThread, Longs(3), kPeriod);
  const long long elapsed = found[0], backward_steps = found[1], reads = found[2];
  if (backward_steps != 0)
    throw Wrong{"it ran backwards"};
  if (elapsed < kPeriod)
    throw Wrong{"a wait for " + std::to_string(kPeriod) + " cycles ended after " +
                std::to_string(elapsed)};
  // Where no time can be read, each reading adds the same step.
  return elapsed == kPeriod && kPeriod % reads == 0 ? Means::Emulated : Means::Native;
}

Means printing() {
  FILE *output = std::tmpfile();
  if (!output || dup2(fileno(output), STDOUT_FILENO) < 0)
    throw Wrong{"there is no temporary file to print to"};
  launch("print", kOneThread, -42);
  std::fflush(stdout);
  std::rewind(output);
  std::string text(80, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), output));
  if (text != "-42 text  2.50 10000000000\n")
    throw Wrong{"it printed '" + text.substr(0, text.find('\n')) + "'"};
  return Means::Emulated;
}

Means assertions() {
  int number = 0;
  launch("insist", kOneThread, number);
  number = 1;
  if (const cudaError_t error = try_launch("insist", kOneThread, {&number});
      error != cudaErrorAssert)
    throw Wrong{std::string("a failed assert gave ") + cudaGetErrorName(error)};
  return Means::Emulated;
}

constexpr Check kChecks[] = {
    {"launches", launches, basics_source},
    {"variables", variables, basics_source},
    {"struct-arguments", struct_arguments, basics_source},
    {"barriers", barriers, basics_source},
    {"1024-threads", large_blocks, basics_source},
    {"shared-memory", shared_memory, basics_source},
    {"local-pointers", local_pointers, basics_source},
    {"shuffles", shuffles, basics_source},
    {"votes", votes, basics_source},
    {"divergent-warps", divergence, basics_source},
    {"fences", fences, basics_source},
    {"atomics", atomics, basics_source},
    {"float-atomics", float_atomics, basics_source},
    {"64-bit-atomics", atomics64, basics_source},
    {"doubles", doubles, basics_source},
    {"rounded-division", division, basics_source},
    {"denormals", denormals, basics_source},
    {"math-functions", functions, basics_source},
    {"managed-memory", managed_memory, basics_source},
    {"stored-pointers", stored_pointers, addresses_source},
    {"textures", textures, addresses_source},
    {"clock", cycle_counter, basics_source},
    {"printf", printing, basics_source},
    {"assert", assertions, basics_source},
};

}  // namespace

std::span<const Check> all_checks() { return kChecks; }

}  // namespace cutocl::self_test
