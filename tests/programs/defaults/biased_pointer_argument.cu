// expected from: nvcc 13.0 on an NVIDIA GPU
// A kernel may be given a base pointer minus its slab's first index, as domain-decomposed code does.
#include <initializer_list>
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
__global__ void k(int *shifted, long first) { shifted[first + threadIdx.x] = 6; }
int main() { int *b, *c, h; cudaMalloc(&c, 16 << 20); cudaMalloc(&b, 16 << 20);
  for (long first : {1L, 100000L, 4L << 20, 64L << 20}) { cudaMemset(b, 0, 1024); k<<<1, 4>>>(b - first, first); printf("%s ", cudaGetErrorName(cudaGetLastError())); cudaMemcpy(&h, b, 4, cudaMemcpyDeviceToHost); printf("%d\n", h); fflush(stdout); } }
