// A failed assert becomes CUDA's error, and one that holds does not.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdio>

__global__ void check(unsigned limit) { assert(threadIdx.x < limit); }

int main() {
  check<<<2, 8>>>(8);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  check<<<2, 8>>>(7);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
