// A helper's full-mask shuffle, called from both arms of a branch, is one exchange (sm_70 and later).
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__device__ int partner(int v) { return __shfl_xor_sync(0xffffffff, v, 1); }
__global__ void k(int *out) {
  int t = threadIdx.x;
  if (t % 2) out[t] = partner(t + 100);
  else out[t] = partner(t + 200);
}
int main() { int *o = managed<int>(32); k<<<1, 32>>>(o); cudaDeviceSynchronize(); printf("%d %d (expected 101 200)\n", o[0], o[1]); }
