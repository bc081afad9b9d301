// cuda::barrier and the mbarrier primitives: tokens, parities, drops, completions and scopes.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: rusticl
#include <cstdio>
#include <cuda/barrier>
#include <cuda/std/chrono>
#include <cuda_awbarrier_primitives.h>

using BlockBarrier = cuda::barrier<cuda::thread_scope_block>;
using DeviceBarrier = cuda::barrier<cuda::thread_scope_device>;
constexpr int kBlocks = 3, kThreads = 96;

// One warp fills two buffers in turn, and the others empty them. Nobody waits where it arrives.
__global__ void double_buffer(unsigned *out) {
  __shared__ BlockBarrier ready[2], filled[2];
  __shared__ unsigned buffers[2][32];
  if (threadIdx.x < 2) {
    init(&ready[threadIdx.x], kThreads);
    init(&filled[threadIdx.x], kThreads);
  }
  __syncthreads();
  if (threadIdx.x >= 32)
    for (BlockBarrier &barrier : ready)
      (void)barrier.arrive();
  for (int i = 0; i < 7; ++i)
    if (threadIdx.x < 32) {
      ready[i % 2].arrive_and_wait();
      buffers[i % 2][threadIdx.x] = i * 100 + threadIdx.x + blockIdx.x;
      (void)filled[i % 2].arrive();
    } else {
      filled[i % 2].wait(filled[i % 2].arrive());
      unsigned &own = out[blockIdx.x * kThreads + threadIdx.x];
      own = own * 3 + buffers[i % 2][(threadIdx.x + i) % 32];
      (void)ready[i % 2].arrive();
    }
}

// Each round, eight more threads leave. The last to arrive adds up the round's values.
__global__ void dropping_out(unsigned *out) {
  __shared__ unsigned values[kThreads], total;
  auto add_up = [&]() noexcept {
    for (unsigned &value : values)
      total += value, value = 0;
  };
  using Barrier = cuda::barrier<cuda::thread_scope_block, decltype(add_up)>;
  __shared__ std::aligned_storage_t<sizeof(Barrier), alignof(Barrier)> storage;
  Barrier *barrier = reinterpret_cast<Barrier *>(&storage);
  if (threadIdx.x == 0) {
    total = blockIdx.x;
    new (barrier) Barrier(kThreads, add_up);
  }
  __syncthreads();
  for (unsigned round = 0;; ++round) {
    values[threadIdx.x] = threadIdx.x + round;
    if (threadIdx.x % 12 == round)
      return barrier->arrive_and_drop();
    barrier->arrive_and_wait();
    out[blockIdx.x * kThreads + threadIdx.x] = total;
  }
}

// Two warps meet by themselves, and the third waits for one thread that arrives for many.
__global__ void some_threads(unsigned *out) {
  __shared__ BlockBarrier pair, gate, never;
  __shared__ unsigned values[64];
  if (threadIdx.x == 0) {
    init(&pair, 64);
    init(&gate, 5);
    init(&never, 1);
  }
  __syncthreads();
  unsigned &own = out[blockIdx.x * kThreads + threadIdx.x];
  if (threadIdx.x >= 32) {
    values[threadIdx.x - 32] = threadIdx.x * threadIdx.x;
    pair.arrive_and_wait();
    own = values[kThreads - 1 - threadIdx.x];
    if (threadIdx.x == 77)
      (void)gate.arrive(5);
  } else {
    gate.wait_parity(false);
    own = values[2 * threadIdx.x] + never.try_wait_parity_for(false, cuda::std::chrono::microseconds(5));
  }
}

// Nothing but arrive_and_wait, in a part of the block.
__global__ void only_together(unsigned *out) {
  __shared__ BlockBarrier barrier;
  __shared__ unsigned values[64];
  if (threadIdx.x == 0)
    init(&barrier, 64);
  __syncthreads();
  if (threadIdx.x < 64) {
    values[threadIdx.x] = threadIdx.x + blockIdx.x;
    barrier.arrive_and_wait();
    const unsigned opposite = values[63 - threadIdx.x];
    barrier.arrive_and_wait();
    values[threadIdx.x] = opposite * opposite;
  }
  __syncthreads();
  out[blockIdx.x * kThreads + threadIdx.x] = values[threadIdx.x % 61];
}

__global__ void primitives(unsigned *out) {
  __shared__ __mbarrier_t barrier;
  __shared__ unsigned values[2][kThreads];
  if (threadIdx.x == 0)
    __mbarrier_init(&barrier, kThreads);
  __syncthreads();
  unsigned own = threadIdx.x + blockIdx.x;
  for (int round = 0; round < 4; ++round) {
    values[round % 2][threadIdx.x] = own;
    if (round == 2 && threadIdx.x >= 64) {
      __mbarrier_arrive_and_drop(&barrier);
      break;
    }
    const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    while (!(round < 2 ? __mbarrier_test_wait(&barrier, token)
                       : __mbarrier_try_wait_parity(&barrier, round % 2, 1000))) {
    }
    own = own * 5 + values[round % 2][(threadIdx.x + 40) % 64];
  }
  out[blockIdx.x * kThreads + threadIdx.x] = own;
}

__global__ void across_blocks(unsigned *out, DeviceBarrier *barrier) {
  const unsigned rank = blockIdx.x * kThreads + threadIdx.x;
  for (int round = 0; round < 3; ++round) {
    const unsigned other = out[(rank + kThreads + round) % (kBlocks * kThreads)];
    barrier->arrive_and_wait();
    out[rank] = other * 3 + rank;
    barrier->wait(barrier->arrive());
  }
}

unsigned *out;

void report(const char *name) {
  const cudaError_t status = cudaDeviceSynchronize();
  unsigned hash = 0;
  for (int i = 0; i < kBlocks * kThreads; ++i)
    hash = hash * 31 + out[i], out[i] = 0;
  printf("%s: %u, %s\n", name, hash, cudaGetErrorName(status));
}

int main() {
  cudaMallocManaged(&out, kBlocks * kThreads * sizeof(unsigned));
  memset(out, 0, kBlocks * kThreads * sizeof(unsigned));
  printf("%zu bytes\n", sizeof(BlockBarrier));
  double_buffer<<<kBlocks, kThreads>>>(out);
  report("double buffer");
  dropping_out<<<kBlocks, kThreads>>>(out);
  report("dropping out");
  some_threads<<<kBlocks, kThreads>>>(out);
  report("some threads");
  only_together<<<kBlocks, kThreads>>>(out);
  report("only together");
  primitives<<<kBlocks, kThreads>>>(out);
  report("primitives");
  DeviceBarrier *barrier;
  cudaMallocManaged(&barrier, sizeof *barrier);
  new (barrier) DeviceBarrier(kBlocks * kThreads);
  across_blocks<<<kBlocks, kThreads>>>(out, barrier);
  report("across blocks");
}
