// Block 0 of a small grid gathers what the other seven blocks publish.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__global__ void gather(volatile int *slots, int *out) {
  if (blockIdx.x != 0) { slots[blockIdx.x] = blockIdx.x; return; }
  int sum = 0;
  for (int b = 1; b < gridDim.x; ++b) { while (slots[b] == 0) {} sum += slots[b]; }
  *out = sum;
}
int main() { int *m = managed<int>(16); gather<<<8, 1>>>(m, m + 8); cudaDeviceSynchronize(); printf("%d (expected 28)\n", m[8]); }
