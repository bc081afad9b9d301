// A program may define its own warpSize constant at file scope, and host code may use it.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
constexpr int warpSize = 32;
__global__ void lanes(int *out) {
  __shared__ int partial[128 / warpSize];
  int v = threadIdx.x;
  for (int step = warpSize / 2; step; step /= 2) v += __shfl_down_sync(~0u, v, step);
  if (threadIdx.x % warpSize == 0) partial[threadIdx.x / warpSize] = v;
  __syncthreads();
  if (threadIdx.x < 4) out[threadIdx.x] = partial[threadIdx.x];
}
int main() {
  int *d, h[4]; cudaMalloc(&d, sizeof h);
  lanes<<<1, 4 * warpSize>>>(d); cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
