// 512-thread blocks publish partial dot products behind __threadfence; the last to finish adds them and resets the ticket.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
constexpr int T = 512;
__device__ unsigned ticket;
__host__ __device__ long long term(int i) { return (i % 1013 - 400ll) * (i * 7 % 9001); }

__device__ long long blockSum(long long v) {
  __shared__ long long s[T];
  s[threadIdx.x] = v;
  for (int d = T / 2; d; d /= 2) {
    __syncthreads();
    if (threadIdx.x < d) s[threadIdx.x] += s[threadIdx.x + d];
  }
  return threadIdx.x ? 0 : s[0];
}

__global__ void dot(int n, volatile long long *partial, long long *result) {
  __shared__ bool last;
  long long v = 0;
  for (int i = blockIdx.x * T + threadIdx.x; i < n; i += gridDim.x * T) v += term(i);
  v = blockSum(v);
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = v;
    __threadfence();
    last = atomicInc(&ticket, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (!last) return;
  v = blockSum(threadIdx.x < gridDim.x ? partial[threadIdx.x] : 0);
  if (threadIdx.x == 0) *result = v;
}

int main() {
  long long *d, got;
  cudaMalloc(&d, 65 * sizeof *d);
  for (int blocks : {1, 13, 50}) {
    int n = 20011 + blocks * 900;
    dot<<<blocks, T>>>(n, d + 1, d);
    cudaMemcpy(&got, d, 8, cudaMemcpyDeviceToHost);
    long long want = 0;
    for (int i = 0; i < n; ++i) want += term(i);
    printf("dot %lld mismatches %d\n", got, got != want);
  }
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
