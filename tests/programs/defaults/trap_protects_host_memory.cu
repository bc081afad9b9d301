// expected from: nvcc 13.0 on an NVIDIA GPU
// After __trap() neither the guarded store nor a kernel queued behind it changes the host's mapped memory.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
__global__ void store(int *p, int i, int n) { if (i >= n) __trap(); p[i] = -1; }
__global__ void commit(int *p) { p[0] = 99; }
int main() {
  alignas(4096) static int data[1024];
  for (int i = 0; i < 8; ++i) data[i] = i;
  cudaHostRegister(data, sizeof data, cudaHostRegisterMapped);
  int *p; cudaHostGetDevicePointer(&p, data, 0);
  store<<<1, 1>>>(p, 6, 4);
  commit<<<1, 1>>>(p);
  printf("failed: %d\n", cudaDeviceSynchronize() != cudaSuccess);
  printf("guarded: %d, committed: %d\n", data[6], data[0]);
}
