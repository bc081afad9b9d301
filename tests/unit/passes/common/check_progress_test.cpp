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

TEST(CheckProgress, FollowsASwapThroughASwitchAndAStruct) {
  expect_marked(R"(
    struct Bound { int *place, *expected; };
    __device__ bool swap(int *place, int *seen, int expected, int value) {
      *seen = atomicCAS(place, expected, value);
      return *seen == expected;
    }
    __device__ bool ordered(int *place, int *expected, int value, int order) {
      const Bound bound = {place, expected};
      bool is_done = false;
      switch (order) {
      case 0: is_done = swap(bound.place, bound.expected, *bound.expected, value); break;
      default: __trap();
      }
      return is_done;
    }
    __global__ void triple(int *p, int order) {
      int seen = *p;
      while (!(order > 1 ? ordered(p, &seen, seen * 3, 0) : ordered(p, &seen, seen * 3, order))) {}
    }
    __global__ void two_places(int *p, int *q) {
      for (int seen = *p; !ordered(p, &seen, seen * 3, 0);) {}
      for (int seen = *q; !ordered(q, &seen, seen * 5, 0);) {}
    }
    __global__ void lock(int *p, int order) {
      for (int seen = 0; !ordered(p, &seen, 1, order);) seen = 0;  // warning: needs-scheduler
    })",
                check_progress);
}

TEST(CheckProgress, NamesWaitsThatGoFromPlaceToPlace) {
  expect_marked(R"(
    __global__ void rotation(int *locks, int *sum, int n) {
      int i = threadIdx.x % n;
      while (atomicCAS(locks + i, 0, 1) != 0) i = (i + 1) % n;  // warning: needs-scheduler
      ++sum[i];
      locks[i] = 0;
    }
    __device__ int try_all(int *locks) {
      for (int i = 0; i < 4; ++i) if (atomicExch(&locks[i], 1) == 0) return i;
      return -1;
    }
    __global__ void in_helper(int *locks) {
      int i;
      while ((i = try_all(locks)) < 0) {}  // warning: needs-scheduler
      atomicExch(&locks[i], 0);
    }
    __global__ void starts_again(unsigned *bits, int n) {
      int i = 0;
      for (; i < n; ++i) {  // warning: needs-scheduler
        if (!(atomicOr(&bits[i], 1) & 1)) break;
        if (i == n - 1) i = -1;
      }
      atomicAnd(&bits[i], ~1);
    }
    __global__ void gives_up(int *locks) {
      int tries = 0;
      for (; tries < 9999; ++tries) if (!atomicCAS(&locks[tries & 3], 0, 1)) break;  // warning: needs-scheduler
      atomicSub(&locks[tries & 3], 1);
    }
    __global__ void any_flag(volatile int *seen, volatile int *raised) {
      if (threadIdx.x == 32) raised[3] = 1;
      for (int i = 0; !seen[i % 8]; ++i) {}  // warning: needs-scheduler
    }
    __global__ void mailbox(int *boxes, int i) {
      if (threadIdx.x == 32) atomicCAS(&boxes[3], -1, i);
      while (((volatile int *)boxes)[i] == -1) i = (i + 1) & 7;  // warning: needs-scheduler
    }
    struct Ring { int lock; Ring *next; };
    __global__ void ring(Ring *at) {
      while (atomicCAS(&at->lock, 0, 1)) at = at->next;  // warning: needs-scheduler
      atomicExch(&at->lock, 0);
    }
    __global__ void held_while_the_warp_meets(int *out) {
      __shared__ int locks[2];
      int i = 0;
      if (threadIdx.x % 32 == 0) while (atomicCAS(&locks[i], 0, 1)) i ^= 1;  // warning: needs-scheduler
      __syncwarp();
      if (threadIdx.x % 32 == 0) locks[i] = 0;
    })",
                check_progress);
}

TEST(CheckProgress, NamesWaitsThatLookLikeWork) {
  expect_marked(R"(
    __global__ void semaphore_by_swap(int *p) {
      int old;
      do old = *(volatile int *)p;  // warning: needs-scheduler
      while (atomicCAS(p, old, old > 0 ? old - 1 : old) != old || old == 0);
    }
    __global__ void looks_by_swap(int *p) {
      for (int seen = 0; seen != 5;) seen = atomicCAS(p, seen, seen);  // warning: needs-scheduler
    }
    __global__ void turn(int *p, const int *turns) {
      for (int mine = 0, got = 1; got != mine; got = atomicCAS(p, mine, -1)) mine = turns[threadIdx.x];  // warning: needs-scheduler
    }
    __global__ void lock_by_sum(int *lock) {
      while (atomicAdd(lock, 1) != 0) {}  // warning: needs-scheduler
      atomicExch(lock, 0);
    }
    __device__ int add(int *p, int amount) { return atomicAdd(p, amount); }
    __global__ void adds_nothing(int *p) {
      add(p, 1);
      while (add(p, 0) < 64) {}  // warning: needs-scheduler
    }
    __global__ void one_thread_finds_it(volatile int *found) {
      for (unsigned guess = threadIdx.x; !*found; guess += 64)  // warning: needs-scheduler
        if (guess == 71) *found = 1;
    }
    __global__ void counts_beside_the_flag(int *p) {
      while (*(volatile int *)p == 0) atomicAdd(p + 1, 1);  // warning: needs-scheduler
    }
    __device__ void back_off(int tries) { __nanosleep(tries); }
    __global__ void backs_off(volatile int *p) {
      for (int tries = 0; tries < 9999 && !*p; ++tries) back_off(tries);  // warning: needs-scheduler
    }
    __global__ void rare_barrier(int n) {
      __shared__ volatile int ready;
      while (!ready) if (n) __syncthreads(); else ready = threadIdx.x / 32;  // warning: needs-scheduler
    }
    __global__ void plain_load(int *flag) {
      if (threadIdx.x == 32) *flag = 1;
      while (*flag == 0) __threadfence();  // warning: needs-scheduler
    }
    __global__ void captured(volatile int *p, int n) {
      bool done = false;
      const auto look = [&] { done = *p == n; };
      while (!done) look();  // warning: needs-scheduler
    }
    __global__ void jumps_back(volatile int *p) {
    again:
      if (*p) return;
      goto again;  // warning: needs-scheduler
    }
    __global__ void several_leaders(int *lock) {
      if (threadIdx.x % 128 == 0) while (atomicCAS(lock, 0, 1)) {}  // warning: needs-scheduler
      __syncwarp();
      if (threadIdx.x % 128 == 0) atomicExch(lock, 0);
    }
    __global__ void passed_on(int *locks) {
      if (threadIdx.x != 0) return;
      while (atomicCAS(&locks[blockIdx.x], 0, 1)) {}  // warning: needs-scheduler
      atomicExch(&locks[blockIdx.x - 1], 0);
    }
    __global__ void lock_and_flag(int *lock, volatile int *open) {
      if (threadIdx.x != 0) return;
      while (!*open || atomicCAS(lock, 0, 1)) {}  // warning: needs-scheduler
      atomicExch(lock, 0);
    })",
                check_progress);
}

TEST(CheckProgress, AcceptsTablesQueuesAndForests) {
  expect_marked(R"(
    struct Slot { unsigned key, value; };
    __global__ void inserts(Slot *table, unsigned key, unsigned mask) {
      for (unsigned i = key & mask;; i = (i + 1) & mask) {
        const unsigned old = atomicCAS(&table[i].key, ~0u, key);
        if (old == ~0u || old == key) { table[i].value = 1; break; }
      }
    }
    struct Table {
      int *keys, *values, empty, size;
      __device__ void insert(int key, int value) {
        bool is_done = false;
        for (int i = key % size; !is_done;)
          if (atomicCAS(keys + i, empty, key) == empty) values[i] = value, is_done = true;
          else i = (i + 1) % size;
      }
      __device__ bool has(int key) {
        for (int i = key % size;; i = (i + 1) % size) {
          const int found = ((volatile int *)keys)[i];
          if (found == key) return true;
          if (found == empty) return false;
        }
      }
    };
    __global__ void both_at_once(Table table, int key) {
      if (!table.has(key)) table.insert(key, 1), table.insert(-key, 2);
    }
    __global__ void in_shared_memory(const int *items, int *out) {
      extern __shared__ int keys[];
      int *counts = keys + 256, i = items[threadIdx.x] & 255;
      keys[threadIdx.x] = -1, counts[threadIdx.x] = 0;
      __syncwarp();
      while (atomicCAS(&keys[i], -1, items[threadIdx.x]) != -1) i = (i + 1) & 255;
      atomicAdd(&counts[i], 1);
      __syncthreads();
      out[threadIdx.x] = keys[threadIdx.x];
      keys[threadIdx.x] = -1;
    }
    __global__ void queue_that_is_reset(int *next, int *items, int count) {
      __shared__ int i;
      for (;;) {
        if (threadIdx.x == 0) i = atomicAdd(next, 1);
        __syncthreads();
        if (i >= count) break;
        items[i * 64 + threadIdx.x] += 1;
        __syncthreads();
      }
      if (i == count + gridDim.x - 1) *next = 0;
    }
    __global__ void looks_before_it_claims(int *keys, int key) {
      for (int i = key & 255; keys[i] != key;)
        if (keys[i] == -1) { if (atomicCAS(keys + i, -1, key) == -1) break; }
        else i = (i + 1) & 255;
    }
    __global__ void persistent_warps(int *next, int *items, int count) {
      __shared__ volatile int first[4];
      for (;;) {
        if (threadIdx.x == 0) first[threadIdx.y] = atomicAdd(next, 32);
        if (first[threadIdx.y] >= count) break;
        items[first[threadIdx.y] + threadIdx.x] = 1;
      }
    }
    __device__ int root(volatile int *parents, int i) {
      for (int next; i > (next = parents[i]); i = next) parents[i] = parents[next];
      return i;
    }
    __global__ void unites(int *parents, int a, int b) {
      a = root(parents, a), b = root(parents, b);
      for (bool again = true; again;) {
        again = false;
        if (a == b) continue;
        const int found = atomicCAS(&parents[a], a, b);
        if (found != a) a = found, again = true;
      }
    }
    __global__ void maximum(int *p, int value) {
      for (int seen = *p; seen < value;) seen = atomicCAS(p, seen, value);
    }
    __global__ void scratch_for_each_block(int *taken, int n) {
      __shared__ int slot;
      if (threadIdx.x == 0) {
        int i = blockIdx.x % n;
        while (atomicCAS(&taken[i], 0, 1)) i = (i + 1) % n;
        slot = i;
      }
      __syncthreads();
      if (threadIdx.x == 0) atomicExch(&taken[slot], 0);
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
      for (unsigned guess = threadIdx.x; guess < count && !*found; guess += 64)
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

TEST(CheckProgress, SeesRolesThatAreChosenOrHandedBack) {
  expect_marked(R"(
    __device__ void meet() { __syncthreads(); }
    __global__ void chosen(int *p) {
      int role = 0;
      if (threadIdx.x < 32) role = 1;
      if (role) { *p = 1; meet(); } else { meet(); p[1] = *p; }  // warning: needs-scheduler
    }
    __global__ void named(int *p) {
      const bool gives = threadIdx.x < 32, takes = !gives;
      if (gives) { *p = 1; meet(); }  // warning: needs-scheduler
      if (takes) { meet(); p[1] = *p; }
    }
    __device__ void get_role(int &role) { role = threadIdx.x / 32; }
    __global__ void handed_back(int *p) {
      int role = 0;
      get_role(role);
      if (role) { *p = 1; meet(); } else { meet(); p[1] = *p; }  // warning: needs-scheduler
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
