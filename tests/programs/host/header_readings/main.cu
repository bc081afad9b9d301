// Headers that include each other, one that is read twice, and one for the host side alone.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "first.h"

#include <cstdio>

#define TYPE int
#include "fill.inc"
#undef TYPE
#define TYPE float
#define FILL_HEADER "fill.inc"
#include FILL_HEADER

#ifndef __CUDA_ARCH__
#include "host_only.h"
#endif

int main() {
  int *data, result[3];
  cudaMalloc(&data, sizeof result);
  fill<<<1, 1>>>(data, 1);
  fill<<<1, 1>>>(data + 1, 2.5f);
  launch_second(data + 2);
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", result[0], result[1], result[2]);
}
