// expected from: nvcc 13.0 on an NVIDIA GPU
// A failed assert stops its thread, so the store that it guards never happens and the host gets cudaErrorAssert.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
__global__ void fill(int *p) { assert(p != nullptr); p[threadIdx.x] = 1; }
int main() {
  fill<<<1, 1>>>(nullptr);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
