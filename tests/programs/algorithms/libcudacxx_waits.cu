// The real libcu++'s ways to wait: semaphores, latches, atomic waits, and barriers that count bytes.
// flags: -arch=sm_90
// needs: cccl
// needs: minutes
// expected from: the definitions, worked out on the host
#include "reference.h"

#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/semaphore>
#include <cuda/std/chrono>

constexpr int kBlocks = 3, kThreads = 64;

using Lock = cuda::binary_semaphore<cuda::thread_scope_device>;
using Latch = cuda::latch<cuda::thread_scope_device>;

__device__ Lock lock(1);
__device__ Latch everyone(kBlocks * kThreads);

__global__ void count_then_read(volatile int *count, int *seen) {
  lock.acquire();
  *count = *count + 1;
  lock.release();
  everyone.arrive_and_wait();
  seen[blockIdx.x * kThreads + threadIdx.x] = *count;
}

// libcu++ makes this exchange of a byte from a loop of its own, which is no wait.
__global__ void count_under_flag(cuda::atomic<bool, cuda::thread_scope_device> *is_held,
                                 volatile int *count) {
  while (is_held->exchange(true)) {
  }
  *count = *count + 1;
  is_held->store(false);
}

// The last thread goes first.
__global__ void take_turns(int *order) {
  __shared__ int turn;
  const cuda::atomic_ref<int, cuda::thread_scope_block> whose(turn);
  if (threadIdx.x == 0)
    turn = kThreads - 1;
  __syncthreads();
  for (int now; (now = whose.load()) != threadIdx.x;)
    whose.wait(now);
  order[threadIdx.x] = order[kThreads]++;
  --whose;
  whose.notify_all();
}

__global__ void reverse(const int *in, int *out) {
  __shared__ __align__(16) int tile[kThreads];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  const auto block = cooperative_groups::this_thread_block();
  if (threadIdx.x == 0)
    init(&barrier, kThreads);
  block.sync();
  // No one has arrived, so the time runs out.
  const bool is_early = barrier.try_wait_parity_for(false, cuda::std::chrono::microseconds(20));
  block.sync();
  cuda::memcpy_async(block, tile, in, cuda::aligned_size_t<16>(sizeof tile), barrier);
  barrier.wait(barrier.arrive());
  out[threadIdx.x] = is_early ? -1 : tile[kThreads - 1 - threadIdx.x];
}

int main() {
  int *seen = zeros<int>(kBlocks * kThreads);
  count_then_read<<<kBlocks, kThreads>>>(zeros<int>(1), seen);
  expect("semaphore and latch", holds(seen, std::vector<int>(kBlocks * kThreads, kBlocks * kThreads)));

  int *count = zeros<int>(1);
  count_under_flag<<<kBlocks, kThreads>>>(
      (cuda::atomic<bool, cuda::thread_scope_device> *)zeros<int>(1), count);
  expect("flag", holds(count, {kBlocks * kThreads}));

  std::vector<int> rising(kThreads);
  std::iota(rising.begin(), rising.end(), 0);
  const std::vector<int> falling(rising.rbegin(), rising.rend());
  int *out = zeros<int>(kThreads + 1);
  take_turns<<<1, kThreads>>>(out);
  expect("atomic wait", holds(out, falling));
  reverse<<<1, kThreads>>>(upload(falling), out);
  expect("barrier", holds(out, rising));
}
