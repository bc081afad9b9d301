// Named PTX barriers with thread counts let a producer warp feed a consumer warp.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
__device__ void wait_at(int id, int threads) { asm volatile("bar.sync %0, %1;" ::"r"(id), "r"(threads) : "memory"); }
__device__ void arrive_at(int id, int threads) { asm volatile("bar.arrive %0, %1;" ::"r"(id), "r"(threads) : "memory"); }
__global__ void relay(int *out) {
  __shared__ int box[32];
  int lane = threadIdx.x % 32, sum = 0;
  if (threadIdx.x < 32) {
    for (int round = 0; round < 3; round++) { wait_at(1, 64); sum += box[31 - lane]; arrive_at(2, 64); }
    out[lane] = sum;
  } else {
    for (int round = 0; round < 3; round++) { box[lane] = lane + 100 * round; arrive_at(1, 64); wait_at(2, 64); }
  }
}
int main() {
  int *d, h[32] = {}; cudaMalloc(&d, sizeof h); cudaMemset(d, 0, sizeof h);
  relay<<<1, 64>>>(d); int e = cudaDeviceSynchronize(); cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d: %d %d %d\n", e, h[0], h[1], h[31]);
}
