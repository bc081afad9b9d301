// Waits that count, store, take tickets or back off, within a block and between blocks.
// also on: rusticl,threads=64
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cuda/atomic>

#include <cstdio>

__global__ void counts_and_stores(volatile int *flag, int *spins, int *out) {
  if (threadIdx.x == 0) {
    int tries = 0;
    while (flag[0] == 0) *spins = ++tries;
    *out = flag[0];
  }
  if (threadIdx.x == 40) flag[0] = 7;
}

// Each thread adds its number in its turn, last thread first: 63 * 64 / 2.
__global__ void turns(int *out) {
  __shared__ volatile int turn, sum;
  if (threadIdx.x == 0) turn = blockDim.x - 1, sum = 0;
  __syncthreads();
  for (;;)
    if (turn == threadIdx.x) {
      sum = sum + threadIdx.x;
      __threadfence_block();
      turn = turn - 1;
      break;
    }
  if (threadIdx.x == 0) *out = sum;
}

struct Tally {
  int parts[3];
  __device__ int *part(int i) { return &parts[i % 3]; }
};

// A pointer to the thread's own array lasts across the waits. Each of 3 * 4 warps adds 1 + 2 + 3.
__global__ void tickets(int *state, volatile int *out) {
  Tally tally = {{1, 2, 0}};
  int *last = tally.part(threadIdx.x / 32 * 3 + 2);
  cuda::atomic_ref<int, cuda::thread_scope_device> serving(state[1]);
  if (threadIdx.x % 32 == 0) {
    const int ticket = atomicAdd(&state[0], 1);
    while (serving.load() != ticket) __nanosleep(20);
    *last = 3;
  }
  __syncwarp();
  if (threadIdx.x % 32 == 0) {
    *out = *out + tally.parts[0] + tally.parts[1] + tally.parts[2];
    serving.fetch_add(1);
  }
}

// One of four warps at a time is inside: 4 * 5.
__global__ void semaphore(int *free_places, volatile int *out) {
  if (threadIdx.x % 32 == 0)
    while (atomicSub(free_places, 1) <= 0) {
      atomicAdd(free_places, 1);
      __nanosleep(100 * (threadIdx.x + 1));
    }
  __syncwarp();
  if (threadIdx.x % 32 == 0) {
    *out = *out + 5;
    __threadfence();
    atomicAdd(free_places, 1);
  }
}

__global__ void by_goto(volatile int *flag, int *out) {
  if (threadIdx.x == 33) *flag = 9;
  if (threadIdx.x != 0) return;
again:
  if (*flag == 0) goto again;
  *out = *flag;
}

// Three rounds in which each of 40 blocks takes its neighbour's number, behind a barrier of the grid.
__global__ void rotate(unsigned *arrived, volatile int *numbers, int *out) {
  __shared__ int own;
  if (threadIdx.x == 0) own = blockIdx.x;
  for (int round = 0; round < 3; ++round) {
    if (threadIdx.x == 0) {
      numbers[round * 40 + blockIdx.x] = own;
      __threadfence();
      atomicAdd(arrived, 1);
      while (atomicAdd(arrived, 0) < (round + 1) * gridDim.x) {}
    }
    __syncthreads();
    if (threadIdx.x == 50) own = numbers[round * 40 + (blockIdx.x + 1) % 40];
    __syncthreads();
  }
  if (blockIdx.x == 38 && threadIdx.x == 1) *out = own;  // (38 + 3) % 40
}

int main() {
  int *m, h[6], one = 1;
  cudaMalloc(&m, 256 * sizeof(int));
  cudaMemset(m, 0, 256 * sizeof(int));
  cudaMemcpy(m + 14, &one, sizeof one, cudaMemcpyHostToDevice);
  counts_and_stores<<<1, 64>>>(m + 10, m + 11, m);
  turns<<<1, 64>>>(m + 1);
  tickets<<<3, 128>>>(m + 12, m + 2);
  semaphore<<<1, 128>>>(m + 14, m + 3);
  by_goto<<<1, 64>>>(m + 15, m + 4);
  rotate<<<40, 70>>>((unsigned *)m + 16, m + 32, m + 5);
  cudaMemcpy(h, m, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d %d %d\n", h[0], h[1], h[2], h[3], h[4], h[5]);
}
