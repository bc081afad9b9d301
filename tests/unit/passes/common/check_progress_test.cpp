// Tests which loops count as waits, and which branches as waiting for each other.
#include "passes/common/warp/check_progress.h"
#include "support/marked.h"

namespace cutocl::test {
namespace {

void check_progress(ir::Module &module, passes::Context &context) {
  passes::warp::check_waits(module, context);
  passes::warp::check_meetings(module, context);
}

TEST(CheckProgress, NamesTheWaitsThatCouldHang) {
  expect_marked(R"(
    __global__ void between_warps() {
      __shared__ volatile int ready;
      if (threadIdx.x == 32) ready = 1;
      for (unsigned delay = 8; !ready; delay *= 2) __nanosleep(delay);  // warning: needs-scheduler
    }
    __global__ void through_global(volatile int *ready) {
      if (threadIdx.x == 32) ready[blockIdx.x] = 1;
      while (!ready[blockIdx.x]) {}  // warning: needs-scheduler
    }
    __device__ int peek(int *p) { return __nv_atomic_load_n(p, __NV_ATOMIC_ACQUIRE); }
    __global__ void through_calls() {
      __shared__ int ready;
      while (!peek(&ready)) {}  // warning: needs-scheduler
    }
    __global__ void earlier_block(volatile int *ready) {
      while (blockIdx.x > 0 && !ready[blockIdx.x - 1]) {}  // warning: needs-scheduler
      ready[blockIdx.x] = 1;
    }
    __global__ void lock_in_each_thread(int *lock, int *sum) {
      while (atomicCAS(lock, 0, 1)) {}  // warning: needs-scheduler
      *sum += threadIdx.x;
      atomicExch(lock, 0);
    }
    __global__ void bounded(volatile int *p) {
      for (int tries = 0; !*p;) if (++tries > 99) break;  // warning: needs-scheduler
    }
    __global__ void lock_bit(unsigned *p) {
      unsigned free;
      do free = *(volatile unsigned *)p & ~1;  // warning: needs-scheduler
      while (atomicCAS(p, free, free | 1) != free);
    }
    __global__ void all_blocks(unsigned *arrived) {
      if (threadIdx.x > 0) return;
      atomicAdd(arrived, 1);
      while (atomicCAS(arrived, gridDim.x, gridDim.x) != gridDim.x) {}  // warning: needs-scheduler
    })",
                check_progress);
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
    __device__ int item(volatile int *p, int i) { return p[i]; }
    __global__ void searches(volatile int *p, int i) {
      while (item(p, i++)) {}
      while (p[i] != 0) i = p[i];
      while (atomicCAS((int *)p + i, 0, 1) != 0) ++i;
    }
    __device__ bool swap(int *p, int &expected, int value) {
      const int seen = atomicCAS(p, expected, value);
      const bool is_done = seen == expected;
      expected = seen;
      return is_done;
    }
    __global__ void through_wrapper(int *p) {
      for (int seen = *p; !swap(p, seen, seen * 3);) {}
    }
    __global__ void work_queue(int *next, int *items, int count) {
      for (int i; (i = atomicAdd(next, 1)) < count;) items[i] += 1;
    }
    __global__ void stops_early(volatile int *found, int *items, int count) {
      for (int i = threadIdx.x; i < count && !*found; i += 64) items[i] += 1;
      for (unsigned guess = threadIdx.x; !*found; guess += 64)
        if (guess * guess == 49) *found = guess;
    }
    __global__ void until_stable(int *p) {
      __shared__ volatile bool changed;
      do {
        __syncthreads();
        if (threadIdx.x == 0) changed = --*p > 0;
        __syncthreads();
      } while (changed);
    })",
                check_progress);
}

TEST(CheckProgress, WarnsOnlyWhereAWarpReallySplits) {
  expect_marked(R"(
    __global__ void split(int *p) {
      int v = threadIdx.x;
      if (v < 16)  // warning: needs-scheduler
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
                check_progress);
}

}  // namespace
}  // namespace cutocl::test
