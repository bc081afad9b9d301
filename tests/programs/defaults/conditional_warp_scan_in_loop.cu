// In each round some warps call a __syncwarp() scan with their own number of steps, and the others skip it.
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
__global__ void k(int *out, int rounds) {
  __shared__ int s[96];
  int t = threadIdx.x, warp = t / 32;
  s[t] = 1;
  __syncthreads();
  for (int r = 0; r < rounds; ++r) {
    if ((warp + r) % 3) scan(s + warp * 32, t % 32, warp + 1);
    __syncthreads();
  }
  out[t] = s[t];
}
int main() {
  const int rounds = 4;
  int *out = managed<int>(96), ref[96], wrong = 0;
  k<<<1, 96>>>(out, rounds);
  cudaDeviceSynchronize();
  for (int &v : ref) v = 1;
  for (int r = 0; r < rounds; ++r)
    for (int w = 0; w < 3; ++w)
      for (int d = 1, i = 0; (w + r) % 3 && i <= w; d *= 2, ++i)
        for (int l = 31; l >= d; --l) ref[w * 32 + l] += ref[w * 32 + l - d];
  for (int t = 0; t < 96; ++t) wrong += out[t] != ref[t];
  printf("last of each warp: %d %d %d (expected %d %d %d), wrong: %d\n", out[31], out[63], out[95], ref[31], ref[63], ref[95], wrong);
}
