// Prints the processor time of loops that do nothing but what a device may have to emulate. It
// serves CPU devices; docs/arithmetic.md has the results.
#include <algorithm>
#include <cstdio>
#include <ctime>

constexpr int kBlocks = 64, kThreads = 64;

template <class T, class Step> __global__ void iterate(T *values, T factor, Step step) {
  T &x = values[blockIdx.x * kThreads + threadIdx.x];
  T value = x + 1;
  for (int i = 0; i < 500; ++i)
    value = step(value, factor);
  x = value;
}

template <class T, class Step> void measure(const char *name, Step step) {
  T *values = nullptr;
  cudaMalloc(&values, kBlocks * kThreads * sizeof(T));
  cudaMemset(values, 0, kBlocks * kThreads * sizeof(T));
  double best = 1e9;
  for (int round = 0; round < 6; ++round) {
    const std::clock_t start = std::clock();
    iterate<<<kBlocks, kThreads>>>(values, T(0.5), step);
    cudaDeviceSynchronize();
    best = std::min(best, 1e3 * (std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::printf("%-24s %7.1f ms\n", name, best);
  cudaFree(values);
}

__device__ unsigned narrow_counts[1024];
__device__ unsigned long long wide_counts[1024];

int main() {
  measure<double>("double x * a + b", [] __device__(double x, double a) { return x * a + 0.25; });
  measure<double>("double a / sqrt(x)", [] __device__(double x, double a) { return a / sqrt(x); });
  measure<double>("double exp, sin, log",
                  [] __device__(double x, double) { return log(2 + sin(exp(x))); });
  measure<float>("float a / sqrtf(x)", [] __device__(float x, float a) { return a / sqrtf(x); });
  measure<unsigned>("32-bit atomicAdd", [] __device__(unsigned x, unsigned) {
    return x + atomicAdd(&narrow_counts[(x + threadIdx.x) % 1024], 1);
  });
  measure<unsigned>("64-bit atomicAdd", [] __device__(unsigned x, unsigned) {
    return x + unsigned(atomicAdd(&wide_counts[(x + threadIdx.x) % 1024], 1));
  });
}
