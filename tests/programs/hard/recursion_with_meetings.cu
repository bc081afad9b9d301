// Barriers, shuffles and shared memory in recursive functions, also beside recursion that diverges.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: least rusticl
#include <cstdio>

constexpr int kThreads = 128;

__device__ int fold(int *values, int count) {
  __syncthreads();
  if (count == 1)
    return values[0];
  if (threadIdx.x < count / 2)
    values[threadIdx.x] += 3 * values[threadIdx.x + count / 2];
  return fold(values, count / 2);
}

__device__ void scan(int *values, int stride) {
  const int own = (threadIdx.x + 1) * 2 * stride - 1;
  if (own < kThreads)
    values[own] += values[own - stride];
  __syncthreads();
  if (4 * stride <= kThreads)
    scan(values, 2 * stride);
  if (own + stride < kThreads)
    values[own + stride] += values[own];
  __syncthreads();
}

// Each thread first goes down by itself, as deep as it likes, and then they all meet.
__device__ int exchange(int value, int offset, int alone) {
  if (offset == 0)
    return alone > 0 ? exchange(value + 1, 0, alone - 1) * 3 % 101 : value;
  value += exchange(value, 0, threadIdx.x % 4);
  const int below = exchange(value ^ __shfl_xor_sync(~0u, value, offset), offset / 2, 0);
  return below % 1009 + __popc(__ballot_sync(~0u, below & 1));
}

__global__ void meet(int *out) {
  __shared__ int values[kThreads];
  const int t = threadIdx.x;
  out += 3 * (blockIdx.x * kThreads + t);
  values[t] = t * 7 % 13 + blockIdx.x;
  out[0] = fold(values, kThreads);
  __syncthreads();
  values[t] = t % 5;
  __syncthreads();
  scan(values, 1);
  out[1] = values[t];
  out[2] = exchange(t, 16, 0);
}

int main() {
  int *out;
  cudaMallocManaged(&out, 3 * 2 * kThreads * sizeof *out);
  for (const size_t stack : {1024, 8192}) {
    cudaDeviceSetLimit(cudaLimitStackSize, stack);
    meet<<<2, kThreads>>>(out);
    printf("%s", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int part = 0; part < 3; ++part) {
      unsigned sum = 0;
      for (int i = 0; i < 2 * kThreads; ++i)
        sum = sum * 31 + out[3 * i + part];
      printf(" %u", sum);
    }
    printf("\n");
  }
}
