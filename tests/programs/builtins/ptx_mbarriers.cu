// PTX's mbarriers, with counts of arrivals and of bytes, its bulk copies, elect, bmsk and the timer.
// flags: -arch=sm_90
// also on: least
// expected from: the definitions, worked out on the host
#include <cstdio>

constexpr int kThreads = 96, kRounds = 3;

__device__ unsigned shared(const void *pointer) { return __cvta_generic_to_shared(pointer); }

__device__ void await(unsigned barrier, unsigned parity) {
  asm volatile("{ .reg .pred p; AGAIN: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1;"
               "@p bra OVER; bra AGAIN; OVER: }" ::"r"(barrier), "r"(parity) : "memory");
}

__device__ bool is_elected(unsigned lanes) {
  unsigned elected;
  asm volatile("{ .reg .pred p; elect.sync _|p, %1; selp.u32 %0, 1, 0, p; }"
               : "=r"(elected) : "r"(lanes));
  return elected;
}

// The last warp announces each tile, and only then sends it, in two parts.
__global__ void reverse_tiles(const int *in, int *out) {
  __shared__ __align__(16) int tile[kThreads], sums[kThreads];
  __shared__ unsigned long long barrier;
  const unsigned at = shared(&barrier), half = sizeof tile / 2;
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.proxy.async.shared::cta;" ::"r"(at));
  sums[threadIdx.x] = 0;
  for (int round = 0; round < kRounds; ++round) {
    __syncthreads();
    if (threadIdx.x >= 64 && is_elected(~0u)) {
      asm volatile("mbarrier.arrive.expect_tx.release.cta.shared::cta.b64 _, [%0], %1;"
                   ::"r"(at), "r"(2 * half) : "memory");
      for (int first = 0; first < kThreads; first += kThreads / 2)
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
                     " [%0], [%1], %2, [%3];" ::"r"(shared(tile + first)),
                     "l"(in + round * kThreads + first), "r"(half), "r"(at) : "memory");
    }
    await(at, round % 2);
    sums[threadIdx.x] += tile[kThreads - 1 - threadIdx.x];
  }
  asm volatile("fence.proxy.async;" ::: "memory");
  __syncthreads();
  if (threadIdx.x == 0)
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
                 "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;"
                 ::"l"(out), "r"(shared(sums)), "r"(2 * half) : "memory");
}

// A count that needs all its bits, from which a drop has to borrow.
__global__ void count_far(unsigned *out) {
  __shared__ unsigned long long barrier;
  asm volatile("{ .reg .b64 token; .reg .pred p;"
               "mbarrier.init.shared.b64 [%4], 1000000;"
               "mbarrier.arrive_drop.shared.b64 _, [%4], 2047;"
               "mbarrier.arrive.shared.b64 _, [%4], 997953;"
               "mbarrier.arrive.noComplete.shared.b64 token, [%4], 997952;"
               "mbarrier.pending_count.b64 %0, token;"
               "mbarrier.test_wait.shared.b64 p, [%4], token; selp.u32 %1, 1, 0, p;"
               "mbarrier.arrive.shared.b64 _, [%4];"
               "mbarrier.test_wait.shared.b64 p, [%4], token; selp.u32 %2, 1, 0, p;"
               "mbarrier.inval.shared.b64 [%4]; bmsk.clamp.b32 %3, 28, 300; }"
               : "=r"(out[0]), "=r"(out[1]), "=r"(out[2]), "=r"(out[3])
               : "r"(shared(&barrier)) : "memory");
  asm("bmsk.wrap.b32 %0, 36, 35;" : "=r"(out[4]));
  unsigned long long start, now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
  do
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  while (now - start < 5000);
  out[5] = now > start;
}

int main() {
  int *in, *out;
  cudaMallocManaged(&in, kRounds * kThreads * sizeof(int));
  cudaMallocManaged(&out, kThreads * sizeof(int));
  for (int i = 0; i < kRounds * kThreads; ++i)
    in[i] = i;
  reverse_tiles<<<1, kThreads>>>(in, out);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < kThreads; ++i)
    wrong += out[i] != 3 * (2 * kThreads - 1 - i);
  printf("%d wrong sums\n", wrong);
  count_far<<<1, 1>>>((unsigned *)out);
  cudaDeviceSynchronize();
  printf("pending %d, over %d then %d, masks %x %x, time passes %d\n", out[0], out[1], out[2],
         out[3], out[4], out[5]);
}
