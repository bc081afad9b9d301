// A function that is not inlined works on the same shared array as its kernel.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: installed,direct pocl7,direct
#include <cstdio>

// The C library has a function of this name too.
__device__ __noinline__ void random(int *cells, int amount) { cells[amount % 4] += amount; }

__global__ void sums(int *out, int amount) {
  __shared__ int cells[4];
  for (int i = 0; i < 4; ++i) cells[i] = 100 * i;
  random(cells, amount);
  random(cells, amount + 1);
  for (int i = 0; i < 4; ++i) out[i] = cells[i];
}

int main() {
  int *out, result[4];
  cudaMalloc(&out, sizeof result);
  sums<<<1, 1>>>(out, 5);
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", result[0], result[1], result[2], result[3]);
}
