// Each of 1024 threads uses a 10 KiB local array, with no barrier.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: installed,direct pocl7,direct
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
__global__ void k(int *o, int n) {
  int a[2560];
  for (int i = 0; i < n; ++i) a[i] = i + threadIdx.x;
  int s = 0;
  for (int i = 0; i < n; ++i) s += a[(i * 7 + threadIdx.x) % n];
  o[threadIdx.x] = s;
}
int main() { int *o = managed<int>(1024); k<<<1, 1024>>>(o, 2560); printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize())); printf("%d %d\n", o[0], o[1023]); }
