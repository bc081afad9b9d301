// A warp waits for another through a shared flag, with a limit on its tries that is never reached.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__global__ void k(int *out) {
  __shared__ volatile int ready, value;
  if (threadIdx.x == 0) ready = 0, value = -1;
  __syncthreads();
  if (threadIdx.x == 0) { for (int tries = 0; !ready && tries < 10000000; ++tries) {} __threadfence_block(); *out = value; }
  if (threadIdx.x == 32) { value = 42; __threadfence_block(); ready = 1; }
}
int main() { int *o = managed<int>(1); k<<<1, 64>>>(o); cudaDeviceSynchronize(); printf("%d (expected 42)\n", *o); }
