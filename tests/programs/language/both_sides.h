// Runs __host__ __device__ functions on both sides, so that the host compiler is the reference.
#pragma once

#include <cstdio>

#define BOTH __host__ __device__

constexpr int kInputs = 12;

template <long long (*Function)(int)> __global__ void on_device(long long *out) {
  out[threadIdx.x] = Function(threadIdx.x);
}

template <long long (*Function)(int)> void compare(const char *name) {
  long long results[kInputs];
  long long *device = nullptr;
  cudaMalloc(&device, sizeof results);
  on_device<Function><<<1, kInputs>>>(device);
  cudaMemcpy(results, device, sizeof results, cudaMemcpyDeviceToHost);
  cudaFree(device);
  for (int i = 0; i < kInputs; ++i)
    if (results[i] != Function(i)) {
      printf("%s(%d): device %lld, host %lld\n", name, i, results[i], Function(i));
      return;
    }
  printf("%s agrees\n", name);
}

#define COMPARE(function) compare<function>(#function)
