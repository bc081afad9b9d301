// Each pair of warps synchronises on its own named barrier.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__global__ void k(int *o) { __shared__ int s[128]; int t = threadIdx.x; s[t] = t; asm volatile("bar.sync %0, 64;" ::"r"(1 + t / 64) : "memory"); o[t] = s[t ^ 63]; }
int main() { int *o = managed<int>(128); k<<<1, 128>>>(o); cudaDeviceSynchronize(); printf("%d %d (63 127)\n", o[0], o[64]); }
