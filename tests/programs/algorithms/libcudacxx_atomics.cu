// The real libcu++'s atomics: every scope and width, in global and shared memory.
// needs: cccl
// needs: minutes
// expected from: the definitions, worked out on the host
#include "reference.h"

#include <cuda/atomic>

constexpr int kBlocks = 4, kThreads = 64, kAll = kBlocks * kThreads;

struct alignas(8) Range {
  int low, high;
};

struct Totals {
  cuda::atomic<int, cuda::thread_scope_system> count;
  cuda::atomic<unsigned long long, cuda::thread_scope_device> bits;
  cuda::atomic<Range, cuda::thread_scope_device> range;
  cuda::atomic<char *, cuda::thread_scope_device> cursor;
  cuda::std::atomic<unsigned char> wrapped;
  cuda::std::atomic_flag flag;
  float highest;
  double sum;
  short shorts[2];
  int firsts;
};

__global__ void gather(Totals *totals) {
  __shared__ cuda::atomic<int, cuda::thread_scope_block> odd;
  const int rank = blockIdx.x * kThreads + threadIdx.x;
  if (threadIdx.x == 0)
    odd.store(0, cuda::memory_order_relaxed);
  __syncthreads();
  odd += rank % 2;
  totals->bits.fetch_or(1ULL << rank % 61, cuda::memory_order_release);
  totals->cursor += 2;
  totals->wrapped += 3;
  cuda::atomic_ref<float, cuda::thread_scope_device>(totals->highest).fetch_max(rank * 0.5f);
  cuda::atomic_ref<double, cuda::thread_scope_device>(totals->sum).fetch_add(rank);
  cuda::atomic_ref<short, cuda::thread_scope_device>(totals->shorts[rank % 2]).fetch_sub(1);
  if (!totals->flag.test_and_set())
    atomicAdd(&totals->firsts, 1);
  Range seen = totals->range.load(cuda::memory_order_acquire);
  while (!totals->range.compare_exchange_weak(seen, {min(seen.low, -rank), max(seen.high, rank)})) {
  }
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_block);
  __syncthreads();
  if (threadIdx.x == 0)
    totals->count += odd.load();
}

int main() {
  Totals *totals;
  cudaMallocManaged(&totals, sizeof *totals);
  cudaMemset(totals, 0, sizeof *totals);
  cudaDeviceSynchronize();
  totals->wrapped = 7;
  gather<<<kBlocks, kThreads>>>(totals);
  cudaDeviceSynchronize();
  const Range range = totals->range;
  expect("integers", totals->count == kAll / 2 && totals->bits == (1ULL << 61) - 1);
  expect("narrow ones", totals->wrapped == (7 + 3 * kAll) % 256 && totals->firsts == 1 &&
                            totals->shorts[0] == -kAll / 2 && totals->shorts[1] == -kAll / 2);
  expect("reals", totals->highest == (kAll - 1) * 0.5f && totals->sum == kAll * (kAll - 1) / 2);
  expect("struct and pointer", range.low == 1 - kAll && range.high == kAll - 1 &&
                                   (size_t)totals->cursor.load() == 2 * kAll);
}
