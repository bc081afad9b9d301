// A parent that waits for its child's flag. CUDA does not promise that this ends, but it does.
// expected from: nvcc 13.0 on an NVIDIA H200
// flags: -rdc=true
#include <cstdio>

__global__ void square(int *value, int *finished) {
  *value *= *value;
  __threadfence();
  atomicAdd(finished, 1);
}

__global__ void negate(int *value) { *value = -*value; }

__global__ void parent(int *value, int *finished) {
  negate<<<1, 1, 0, cudaStreamTailLaunch>>>(value);
  for (int round = 1; round <= 3; ++round) {
    square<<<1, 1>>>(value, finished);
    while (*(volatile int *)finished < round) {
    }
    __threadfence();
    *(volatile int *)value += 1;
  }
}

__global__ void answer(int *flag) { atomicExch(flag, 1); }

__global__ void each_block(int *flags, int *threads) {
  if (threadIdx.x == 0) {
    answer<<<1, 1>>>(flags + blockIdx.x);
    while (atomicAdd(flags + blockIdx.x, 0) == 0) {
    }
  }
  __syncthreads();
  atomicAdd(threads, 1);
}

int main() {
  int *d, h[12] = {2};
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  parent<<<1, 1>>>(d, d + 1);
  each_block<<<9, 40>>>(d + 3, d + 2);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d after %d children, %d threads\n", h[0], h[1], h[2]);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
