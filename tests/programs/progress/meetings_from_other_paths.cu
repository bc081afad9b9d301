// Barriers and shuffles that meet from separate branches, cases and jumps, and a counted vote.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

__device__ void meet() { asm volatile("barrier.sync 0;" ::: "memory"); }

// The fifth warp hands 1, 2 and 3 to the others.
__global__ void roles(int *out) {
  __shared__ int box;
  const int warp = threadIdx.x / 32;
  int sum = 0;
  if (warp < 4)
    for (int i = 0; i < 3; ++i) { meet(); sum += box; meet(); }
  if (warp == 4)
    for (int i = 0; i < 3; ++i) { box = i + 1; meet(); meet(); }
  if (threadIdx.x == 0) *out = sum;
}

// Lane 0 gets lane 1's 200 + 1.
__global__ void cases(int *out) {
  int got;
  switch (threadIdx.x % 2) {
  case 0: got = __shfl_xor_sync(0xffffffff, 100 + threadIdx.x, 1); break;
  default: got = __shfl_xor_sync(0xffffffff, 200 + threadIdx.x, 1);
  }
  if (threadIdx.x == 0) *out = got;
}

// The first round skips the doubling: ((0 + 1) * 2 + 1) * 2 + 1.
__global__ void jump_into_loop(int *out, int rounds) {
  __shared__ int value;
  int round = 0;
  if (threadIdx.x == 0) value = 0;
  __syncthreads();
  goto middle;
  do {
    if (threadIdx.x == 0) value *= 2;
    __syncthreads();
  middle:
    if (threadIdx.x == 40) value += 1;
    __syncthreads();
  } while (++round < rounds);
  if (threadIdx.x == 0) *out = value;
}

// Of threads 64 to 127, 21 are multiples of 3.
__global__ void counted_vote(int *out) {
  int count;
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, 0; bar.red.popc.u32 %0, %2, 64, p; }"
               : "=r"(count) : "r"(threadIdx.x % 3), "r"(1 + threadIdx.x / 64));
  if (threadIdx.x == 64) *out = count;
}

int main() {
  int *m, h[4];
  cudaMalloc(&m, sizeof h);
  roles<<<1, 160>>>(m);
  cases<<<1, 32>>>(m + 1);
  jump_into_loop<<<1, 64>>>(m + 2, 3);
  counted_vote<<<1, 128>>>(m + 3);
  cudaMemcpy(h, m, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
