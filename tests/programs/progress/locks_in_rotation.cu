// Warps try several locks in turn, and hold one while their lanes meet. A consumer looks at each
// mailbox in turn, for what a later warp sends.
// expected from: arithmetic, as the comments show
#include <cstdio>

// Each of 2 * 128 threads adds 1.
__global__ void rotation(int *locks, volatile int *sums) {
  const int lane = threadIdx.x % 32;
  int slot = 0;
  if (lane == 0)
    while (atomicCAS(&locks[slot], 0, 1) != 0) slot = (slot + 1) % 2;
  __threadfence();
  slot = __shfl_sync(0xffffffff, slot, 0);
  const int before = sums[32 * slot + lane];
  __syncwarp();
  sums[32 * slot + lane] = before + 1;
  __threadfence();
  __syncwarp();
  if (lane == 0) atomicExch(&locks[slot], 0);
}

__global__ void mailboxes(volatile int *boxes, int *out) {
  if (threadIdx.x == 0) {
    int i = 0;
    while (boxes[i] == 0) i = (i + 1) % 8;
    *out = 100 * i + boxes[i];  // 100 * 5 + 7
  }
  if (threadIdx.x == 40) boxes[5] = 7;
}

int main() {
  int *m, h[80], total = 0;
  cudaMalloc(&m, sizeof h);
  cudaMemset(m, 0, sizeof h);
  rotation<<<2, 128>>>(m + 64, m);
  mailboxes<<<1, 64>>>(m + 66, m + 79);
  cudaMemcpy(h, m, sizeof h, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 64; ++i) total += h[i];
  printf("%d %d\n", total, h[79]);
}
