// Placement new of an array in a kernel constructs its elements.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
#include <new>
struct Cell { int v = 7; };
__global__ void k(int *o) { Cell *c = new (o) Cell[2]; c[1].v += 1; }
int main() { int *o = managed<int>(8); k<<<1, 1>>>(o); cudaDeviceSynchronize(); printf("%d %d\n", o[0], o[1]); }
