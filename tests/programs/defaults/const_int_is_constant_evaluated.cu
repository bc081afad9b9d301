// expected from: nvcc 13.0 on an NVIDIA GPU
// The initialiser of a const int is a constant expression, so __builtin_is_constant_evaluated() is true in it.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__host__ __device__ constexpr int where() { return __builtin_is_constant_evaluated() ? 1 : 2; }
__global__ void k(int *o) { const int c = where(); int a[c]; o[0] = c; o[1] = sizeof a / sizeof(int); }
int main() { int *o = managed<int>(2); k<<<1, 1>>>(o); cudaDeviceSynchronize(); printf("%d %d (expected 1 1)\n", o[0], o[1]); }
