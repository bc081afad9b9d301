// PTX's exit ends a thread from inside a function, while the others go on to a barrier.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

__device__ int checked_half(int value) {
  if (value % 2 != 0)
    asm volatile("exit;");
  return value / 2;
}

__device__ void record(int *out, int value) {
  const int half = checked_half(value);
  *out = half;
}

__global__ void halve(int *out) {
  __shared__ int survivors;
  if (threadIdx.x == 0)
    survivors = 0;
  __syncthreads();
  for (int value = threadIdx.x; value < 1000; value /= 2) {
    record(out + threadIdx.x, value);
    if (value % 4 != 0 || value == 0)
      break;
  }
  atomicAdd(&survivors, 1);
  __syncthreads();
  out[threadIdx.x] += 100 * survivors;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 10 * sizeof(int));
  for (int i = 0; i < 10; ++i)
    out[i] = -1;
  halve<<<1, 10>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 10; ++i)
    printf("%d%c", out[i], i < 9 ? ' ' : '\n');
}
