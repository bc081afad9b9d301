// expected from: nvcc 13.0 on an NVIDIA GPU
// A program that gives up on a long kernel ends at once when it calls exit().
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cstdlib>
__global__ void search(unsigned long long *p, unsigned long long n) { unsigned long long x = *p; for (unsigned long long i = 0; i < n; ++i) x = x * 6364136223846793005ull + (x >> 7) + 1; *p = x; }
int main() { unsigned long long *p; cudaMalloc(&p, 8); cudaMemset(p, 0, 8);
  search<<<1, 1>>>(p, 1ull << 34);
  printf("%s\n", cudaGetErrorName(cudaStreamQuery(0))); fflush(stdout); exit(0); }
