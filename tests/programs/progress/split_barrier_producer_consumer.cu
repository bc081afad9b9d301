// A producer warp and a consumer warp, each in its own loop, meet at PTX barrier 0.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__device__ void meet() { asm volatile("barrier.sync 0;" ::: "memory"); }
__global__ void pipe(int *out, int n) {
  __shared__ int box[32];
  int lane = threadIdx.x % 32;
  if (threadIdx.x < 32) {
    for (int i = 0; i < n; ++i) { box[lane] = i + 1; meet(); meet(); }
  } else {
    int sum = 0;
    for (int i = 0; i < n; ++i) { meet(); sum += box[lane]; meet(); }
    out[lane] = sum;
  }
}
int main() { int *o = managed<int>(32); pipe<<<1, 64>>>(o, 4); cudaDeviceSynchronize(); printf("%d (expected 10)\n", o[0]); }
