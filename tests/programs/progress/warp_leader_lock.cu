// One lane of each warp takes a lock, the whole warp updates the record, and that lane releases it.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
__device__ int lock;
__global__ void merge(volatile int *best) {
  int lane = threadIdx.x % 32;
  if (lane == 0) while (atomicCAS(&lock, 0, 1) != 0) {}
  __syncwarp(); __threadfence();
  best[lane] = best[lane] + threadIdx.x;
  __threadfence(); __syncwarp();
  if (lane == 0) atomicExch(&lock, 0);
}
int main() {
  int *d, h[32]; cudaMalloc(&d, sizeof h); cudaMemset(d, 0, sizeof h);
  merge<<<2, 96>>>(d); cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", h[0], h[1], h[31]);
}
