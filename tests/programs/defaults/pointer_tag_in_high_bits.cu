// expected from: nvcc 13.0 on an NVIDIA GPU
// A pointer to shared memory survives a round trip through an integer whose top byte holds a tag.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__global__ void k(int *out) {
  __shared__ int s[4];
  int t = threadIdx.x;
  s[t] = 10 + t;
  __syncthreads();
  uint64_t word = (uint64_t)&s[3 - t] | (uint64_t)t << 56;
  out[2 * t] = word >> 56;
  out[2 * t + 1] = *(int *)(word & 0x00ffffffffffffff);
}
int main() { int *o = managed<int>(8); k<<<1, 4>>>(o); cudaDeviceSynchronize(); for (int t = 0; t < 4; ++t) printf("tag %d value %d\n", o[2 * t], o[2 * t + 1]); }
