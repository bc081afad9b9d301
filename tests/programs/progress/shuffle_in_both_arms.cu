// Full-mask shuffles in the two arms of a branch meet each other (sm_70 and later).
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__global__ void swap_halves(int *out) {
  int v = threadIdx.x, got;
  if (threadIdx.x % 32 < 16) got = __shfl_xor_sync(0xffffffff, v + 100, 16);
  else got = __shfl_xor_sync(0xffffffff, v + 200, 16);
  out[threadIdx.x] = got;
}
int main() {
  int *o = managed<int>(32); swap_halves<<<1, 32>>>(o); cudaDeviceSynchronize();
  int bad = 0; for (int i = 0; i < 32; ++i) bad += o[i] != (i ^ 16) + (i < 16 ? 200 : 100);
  printf("%d %d wrong: %d\n", o[0], o[16], bad);
}
