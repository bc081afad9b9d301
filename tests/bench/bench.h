// What the benchmark's programs share: inputs, device arrays, timing and checks.
//
// A program reports to bench.py in lines of a kind, a name and a value; see docs/performance.md.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

#include "timing.h"

#define CHECK(call) bench::require((call) == cudaSuccess, #call)

namespace bench {

/// Random bits that depend on the index alone, so that a check can make any input again.
__host__ __device__ inline unsigned bits(size_t index, unsigned seed = 0) {
  unsigned x = static_cast<unsigned>(index) + 0x9e3779b9U * (seed + 1);
  x = (x ^ x >> 16) * 0x85ebca6bU;
  x = (x ^ x >> 13) * 0xc2b2ae35U;
  return x ^ x >> 16;
}

/// In [0, 1).
inline float uniform(size_t index, unsigned seed = 0) {
  return static_cast<float>(static_cast<int>(bits(index, seed) >> 8)) * 0x1p-24F;
}

template <class Make> auto generate(size_t count, const Make &make) {
  std::vector<decltype(make(count))> values(count);
  for (size_t i = 0; i < count; ++i)
    values[i] = make(i);
  return values;
}

inline std::vector<float> uniforms(size_t count, unsigned seed = 0) {
  return generate(count, [=](size_t i) { return uniform(i, seed); });
}

inline unsigned blocks_for(size_t count, unsigned block) { return (count + block - 1) / block; }

template <class T> class DeviceArray {
public:
  /// Starts as NaN or -1, so that an element which no kernel writes fails its check.
  explicit DeviceArray(size_t count) : count_(count) {
    CHECK(cudaMalloc(&data, bytes()));
    CHECK(cudaMemset(data, 0xff, bytes()));
  }
  explicit DeviceArray(const std::vector<T> &values) : count_(values.size()) {
    CHECK(cudaMalloc(&data, bytes()));
    CHECK(cudaMemcpy(data, values.data(), bytes(), cudaMemcpyHostToDevice));
  }
  DeviceArray(const DeviceArray &) = delete;
  ~DeviceArray() { cudaFree(data); }

  size_t bytes() const { return count_ * sizeof(T); }

  /// Takes the storage of a vector that the caller is done with, if given one.
  std::vector<T> download(std::vector<T> values = {}) const {
    values.resize(count_);
    CHECK(cudaMemcpy(values.data(), data, bytes(), cudaMemcpyDeviceToHost));
    return values;
  }

  T *data = nullptr;

private:
  size_t count_;
};

/// Reports the device time of `step`, which may only queue its work.
template <class Step> void time(const char *kind, const char *name, int repeats, const Step &step) {
  report(kind, name, median_seconds(is_small() ? std::min(repeats, 4) : repeats, step, [] {
           CHECK(cudaGetLastError());
           CHECK(cudaDeviceSynchronize());
         }));
}

/// Calls `check` with about `samples` indices, among them the first and the last.
template <class Check> void sample(size_t count, size_t samples, const Check &check) {
  for (size_t i = 0; i < count; i += count / samples | 1)
    check(i);
  check(count - 1);
}

inline void require_near(double actual, double expected, double tolerance) {
  if (std::fabs(actual - expected) <= tolerance * (1 + std::fabs(expected)))
    return;
  std::fprintf(stderr, "got %.17g, expected %.17g\n", actual, expected);
  require(false, "the check of the result");
}

/// Reports a hash of a sample of the result, which shows whether two builds agree to the bit.
template <class T> void report_digest(const std::vector<T> &values) {
  std::uint64_t hash = 0;
  sample(values.size() * sizeof(T) / 4, 1 << 16, [&](size_t i) {
    std::uint32_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char *>(values.data()) + 4 * i, 4);
    hash = hash * 1000003 + word;
  });
  std::printf("digest result %016llx\n", static_cast<unsigned long long>(hash));
}

}  // namespace bench
