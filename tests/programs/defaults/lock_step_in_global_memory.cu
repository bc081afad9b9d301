// A warp that relies on lock-step, as in the old reduction, but through volatile global memory.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

__device__ volatile int prefixes[32];

__device__ void fold(volatile int *part, int t) {
  for (int half = 32; half > 0; half /= 2) part[t] += part[t + half];
}

__global__ void sums(int *values) {
  if (threadIdx.x < 32) fold(values + blockIdx.x * 64, threadIdx.x);
}

__global__ void scan(int *last) {
  const int t = threadIdx.x;
  prefixes[t] = t;
  for (int step = 1; step < 32; step *= 2)
    if (t >= step) prefixes[t] += prefixes[t - step];
  last[t] = prefixes[t];
}

int main() {
  int host[128], *values;
  for (int i = 0; i < 128; ++i) host[i] = i;
  cudaMalloc(&values, sizeof host);
  cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
  sums<<<2, 64>>>(values);
  cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  printf("sums %d %d\n", host[0], host[64]);
  scan<<<1, 32>>>(values);
  cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  printf("scan %d %d %d\n", host[1], host[15], host[31]);
}
