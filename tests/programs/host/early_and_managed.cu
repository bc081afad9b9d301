// Kernels and variables work from a static constructor, and the host uses __managed__ variables.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

struct Early {
  Early();
  int seen;
} early;

struct Pair {
  int first, second;
};
namespace deep {
namespace {
__device__ int base = 40;
}
}
template <class T> __device__ T unit = T(2);
__managed__ int count = 5, steps[] = {1, 2, 3};
__device__ __managed__ Pair pair{6, 7};
static __managed__ float grid[2][2];

template <int N> __global__ void bump() { deep::base += N * unit<int>; }
__global__ void mix() {
  count += steps[2];
  pair.second *= count;
  grid[1][1] += 0.5f;
}

Early::Early() {
  cudaLaunchKernel((const void *)bump<1>, 1, 1, nullptr);
  cudaMemcpyFromSymbol(&seen, deep::base, sizeof seen);
}

int main() {
  int two = 0;
  cudaMemcpyFromSymbol(&two, unit<int>, sizeof two);
  steps[2] += 1;
  grid[1][1] = 1;
  mix<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("%d %d %d %d %.1f %zu\n", early.seen, two, count, pair.second, grid[1][1], sizeof steps);
}
