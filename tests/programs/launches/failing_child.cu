// A child prints, and its failed assert stops all that follows.
// expected from: nvcc 13.0 on an NVIDIA H200
// flags: -rdc=true
#include <cassert>
#include <cstdio>

__global__ void check(int value) {
  assert(value < 2);
  printf("child %d\n", value);
}

__global__ void late() { printf("this must not run\n"); }

__global__ void parent(int value) {
  printf("parent %d\n", value);
  check<<<1, 1>>>(value);
  if (value == 2)
    late<<<1, 1, 0, cudaStreamTailLaunch>>>();
}

int main() {
  parent<<<1, 1>>>(1);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  parent<<<1, 1>>>(2);
  late<<<1, 1>>>();
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  void *memory;
  printf("%s\n", cudaGetErrorName(cudaMalloc(&memory, 4)));
}
