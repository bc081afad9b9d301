// Kernels launch those of another file, which keep that file's static variables.
// expected from: nvcc 13.0 on an NVIDIA H200
// flags: -rdc=true
#include <cstdio>

#include "library.cuh"

static __global__ void mark(int *out) { *out = 1; }

__global__ void answer(int *out) { *out = 42; }

__global__ void parent(int *out) {
  mark<<<1, 1>>>(out);
  launch_own_mark(out + 1);
  scale<int><<<1, 2>>>(out, 10);
  call_back<<<1, 3>>>(out + 2);
}

int main() {
  int *d, h[3];
  cudaMalloc(&d, sizeof h);
  parent<<<1, 1>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d %d %d, %d calls\n", h[0], h[1], h[2], count_calls());
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
