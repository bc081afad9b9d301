// In each round every warp calls a __syncwarp() scan whose number of steps comes from memory.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: installed,direct pocl7,direct
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__device__ void scan(int *s, int lane, int steps) {
  for (int d = 1, i = 0; i < steps; d *= 2, ++i) {
    int v = lane >= d ? s[lane - d] : 0;
    __syncwarp();
    s[lane] += v;
    __syncwarp();
  }
}
__global__ void k(int *out, const int *steps, int rounds) {
  __shared__ int s[96];
  int t = threadIdx.x, warp = t / 32;
  s[t] = 1;
  __syncthreads();
  for (int r = 0; r < rounds; ++r) {
    scan(s + warp * 32, t % 32, steps[warp]);
    __syncthreads();
  }
  out[t] = s[t];
}
int main() {
  int *out = managed<int>(96), *steps = managed<int>(3);
  steps[0] = 1, steps[1] = 4, steps[2] = 3;
  k<<<1, 96>>>(out, steps, 2);
  cudaDeviceSynchronize();
  printf("%d %d %d (expected 4 256 64)\n", out[31], out[63], out[95]);
}
