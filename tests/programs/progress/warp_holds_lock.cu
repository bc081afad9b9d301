// Lane 0 of each warp takes a global lock, the warp updates the bucket, and lane 0 releases it.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__global__ void update(int *lock, volatile int *bucket) {
  int lane = threadIdx.x % 32;
  if (lane == 0) while (atomicCAS(lock, 0, 1) != 0) {}
  __syncwarp();
  __threadfence();
  bucket[lane] = bucket[lane] + 1;
  __threadfence();
  __syncwarp();
  if (lane == 0) atomicExch(lock, 0);
}
int main() { int *m = managed<int>(64); update<<<2, 64>>>(m, m + 32); cudaDeviceSynchronize(); printf("%d (expected 4)\n", m[40]); }
