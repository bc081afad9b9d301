// Each thread of a full block may keep a large local array across a barrier.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: installed pocl7
#include <cstdio>
constexpr int slots = 4096;
__global__ void __launch_bounds__(1024) histogram(unsigned *out, int rounds) {
  unsigned counts[slots];
  __shared__ unsigned pick[1024];
  for (int i = 0; i < slots; i++) counts[i] = 0;
  unsigned state = threadIdx.x + 1;
  for (int i = 0; i < rounds; i++) { state = state * 1664525u + 1013904223u; counts[state >> 20] += i; }
  pick[threadIdx.x] = state >> 20;
  __syncthreads();
  out[threadIdx.x] = counts[pick[threadIdx.x]] + counts[pick[1023 - threadIdx.x]];
}
int main() {
  unsigned *d, h[1024], sum = 0; cudaMalloc(&d, sizeof h);
  histogram<<<1, 1024>>>(d, 500); int e = cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  for (unsigned v : h) sum += v;
  printf("%d %u\n", e, sum);
}
