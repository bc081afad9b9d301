// What nvcc lets pass with a warning or in silence, and Clang stops at.
// flags: -Xcompiler -fpermissive
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

#define PAST(pointer, bytes) (pointer + bytes)

template <class T> __device__ int kind(T) { return 1; }
template <> int kind<float>(float) { return 2; }
template <class T> __global__ void tag(int *out) { *out = 3; }
template <> void tag<char>(int *out) { *out = 4; }

struct Lane {
  __device__ int operator()() const { return __popc(threadIdx.x); }
};

__global__ void compute(void *memory, int choice) {
  __shared__ alignas(16) char bytes[3];
  __shared__ alignas(double) int *out;
  out = (int *)(memory + 4);
  memory += 8;
  switch (choice) {
  case 0:
    int skipped = 5;
    bytes[0] = skipped;
    break;
  case 1:
    bytes[0] = 6;
  }
  out[0] = out > 0 && 0 < memory ? bytes[0] : -1;
  out[1] = ((int)memory & 15) + 100 * (unsigned(memory) & 15);
  *(int *)PAST(memory, 4) = kind(1) + 10 * kind(1.0f);
}

main() {
  void *memory;
  decltype(Lane()()) result[4];
  const void *kernel = compute;
  cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1);
  cudaMalloc(&memory, sizeof result);
  tag<char><<<1, 1>>>((int *)memory);
  compute<<<1, 1>>>(memory, 1);
  for (int i = 0; i < 4; ++i)
    cudaMemcpy(result + i, memory + 4 * i, 4, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", result[0], result[1], result[2], result[3]);
}
