// Threads of a block take turns at a lock in shared memory, each releasing it before its next barrier.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
__global__ void tally(int *out) {
  __shared__ int lock;
  __shared__ volatile int total;
  if (threadIdx.x == 0) { lock = 0; total = 0; }
  __syncthreads();
  while (atomicCAS(&lock, 0, 1) != 0) {}
  __threadfence_block();
  total = total + threadIdx.x;
  __threadfence_block();
  atomicExch(&lock, 0);
  __syncthreads();
  if (threadIdx.x == 0) *out = total;
}
int main() {
  int *d, h;
  cudaMalloc(&d, 4);
  tally<<<1, 64>>>(d);
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  printf("%d\n", h);
}
