// Compares what a library computes on the device with what the standard library does on the host.
#pragma once

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

/// The same numbers below `limit` for each seed.
template <class T> std::vector<T> scrambled(int count, unsigned limit, unsigned seed = 1) {
  std::vector<T> values(count);
  for (T &value : values) {
    seed = seed * 1664525u + 1013904223u;
    value = static_cast<T>((seed >> 8) % limit);
  }
  return values;
}

template <class T> T *upload(const std::vector<T> &values) {
  T *device = nullptr;
  cudaMalloc(&device, values.size() * sizeof(T));
  cudaMemcpy(device, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}

template <class T> T *zeros(size_t count) { return upload(std::vector<T>(count)); }

inline void expect(const char *name, bool holds) {
  const cudaError_t error = cudaDeviceSynchronize();
  printf("%s %s\n", name, error ? cudaGetErrorName(error) : holds ? "agrees" : "differs");
  fflush(stdout);
}

template <class T> bool holds(const T *device, const std::vector<T> &expected) {
  std::vector<T> found(expected.size());
  cudaMemcpy(found.data(), device, found.size() * sizeof(T), cudaMemcpyDeviceToHost);
  return found == expected;
}

/// Follows CUB's protocol: one call for the size of the scratch memory, and one for the work.
#define RUN_CUB(algorithm, ...)                                                                    \
  do {                                                                                             \
    size_t bytes = 0;                                                                              \
    algorithm(nullptr, bytes, __VA_ARGS__);                                                        \
    void *scratch = zeros<char>(bytes);                                                            \
    algorithm(scratch, bytes, __VA_ARGS__);                                                        \
    cudaFree(scratch);                                                                             \
  } while (false)
