// Tests which loops count as waits, and which branches as waiting for each other.
#include "passes/common/warp/check_progress.h"
#include "support/marked.h"

namespace cutocl::test {
namespace {

TEST(CheckProgress, NamesTheWaitsThatCouldHang) {
  expect_marked(R"(
    __global__ void between_warps() {
      __shared__ volatile int ready;
      if (threadIdx.x == 32) ready = 1;
      for (unsigned delay = 8; !ready; delay *= 2) __nanosleep(delay);  // error: spin-wait
    }
    __global__ void through_global(volatile int *ready) {
      if (threadIdx.x == 32) ready[blockIdx.x] = 1;
      while (!ready[blockIdx.x]) {}  // error: spin-wait
    }
    __device__ int peek(int *p) { return __nv_atomic_load_n(p, __NV_ATOMIC_ACQUIRE); }
    __global__ void through_calls() {
      __shared__ int ready;
      while (!peek(&ready)) {}  // error: spin-wait
    }
    __global__ void earlier_block(volatile int *ready) {
      while (blockIdx.x > 0 && !ready[blockIdx.x - 1]) {}  // warning: spin-wait
      ready[blockIdx.x] = 1;
    }
    __global__ void lock_in_each_thread(int *lock, int *sum) {
      while (atomicCAS(lock, 0, 1)) {}  // warning: spin-wait
      *sum += threadIdx.x;
      atomicExch(lock, 0);
    }
    __global__ void all_blocks(unsigned *arrived) {
      if (threadIdx.x > 0) return;
      atomicAdd(arrived, 1);
      while (atomicCAS(arrived, gridDim.x, gridDim.x) != gridDim.x) {}  // error: grid-sync
    })",
                passes::warp::check_progress);
}

TEST(CheckProgress, AcceptsLoopsThatAlwaysEnd) {
  expect_marked(R"(
    __global__ void lock_free(int *p, int value) {
      for (int seen = *p; value > seen;) {
        int old = seen;
        if ((seen = atomicCAS(p, old, value)) == old) break;
      }
      int assumed;
      do assumed = *(volatile int *)p; while (atomicCAS(p, assumed, assumed * 3) != assumed);
    }
    __global__ void lock_in_one_thread(int *lock, int *sum) {
      if (threadIdx.x == 0) while (atomicCAS(lock, 0, 1)) {}
      __syncthreads();
      sum[threadIdx.x] += 1;
      __syncthreads();
      if (threadIdx.x == 0) atomicExch(lock, 0);
    }
    __device__ int next(volatile int *p, int &i) { return p[i++]; }
    __global__ void searches(volatile int *p, int i) {
      while (next(p, i)) {}
      while (p[i] != 0) i = p[i];
      for (int tries = 0; !*p;) if (++tries > 99) break;
      while (atomicCAS((int *)p + i, 0, 1) != 0) ++i;
    })",
                passes::warp::check_progress);
}

TEST(CheckProgress, WarnsOnlyWhereAWarpReallySplits) {
  expect_marked(R"(
    __global__ void split(int *p) {
      int v = threadIdx.x;
      if (v < 16)  // warning: split-barrier
        *p = __shfl_sync(0xffffffff, v, 31);
      else
        *p = __shfl_sync(0xffffffff, v, 0);
    }
    __global__ void by_warp(int *p) {
      int v = threadIdx.y * blockDim.x + threadIdx.x;
      if (v / 32 == 1) *p = __shfl_sync(0xffffffff, v, 31); else *p = __shfl_sync(0xffffffff, v, 0);
    }
    __global__ void together(int *p) {
      int v = p[threadIdx.x], first = __ffs(__ballot_sync(0xffffffff, v));
      if (first == 0) *p = __shfl_sync(0xffffffff, v, 31); else *p = __shfl_sync(0xffffffff, v, first);
    })",
                passes::warp::check_progress);
}

}  // namespace
}  // namespace cutocl::test
