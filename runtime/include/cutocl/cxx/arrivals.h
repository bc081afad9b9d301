// The count of arrivals behind the stand-ins for cuda::barrier and cuda::pipeline.
#pragma once

#include "../notes.h"
#include "std.h"

#include <ctime>

namespace __cutocl {

template <cuda::thread_scope Scope> __host__ __device__ void fence_within() {
#ifdef __CUDA_ARCH__
  if (Scope == cuda::thread_scope_system)
    __threadfence_system();
  else if (Scope == cuda::thread_scope_device)
    __threadfence();
  else
    __threadfence_block();
#else
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

/// Returns the old value.
__host__ __device__ inline unsigned add_to(unsigned *word, unsigned amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(word, amount);
#else
  return __atomic_fetch_add(word, amount, __ATOMIC_RELAXED);
#endif
}

struct NoCompletion {
  __host__ __device__ void operator()() const {}
};

/// Two words of 32 bits, since not every device has wider atomics. A token is the `state` that an
/// arrival found.
template <cuda::thread_scope Scope> struct Arrivals {
  static constexpr unsigned kParity = 1u << 31;
  static constexpr unsigned kMost =
      Scope == cuda::thread_scope_block ? (1u << 20) - 1 : kParity - 1;

  alignas(8) unsigned state;  // the phase's parity, and the arrivals that it still needs
  unsigned expected;          // in each later phase

  __host__ __device__ void reset(unsigned count) { state = expected = count; }
  __host__ __device__ void drop() { add_to(&expected, ~0u); }

  /// The last to arrive calls `complete`, and starts the next phase.
  template <class Completion = NoCompletion>
  __host__ __device__ unsigned arrive(unsigned count, Completion &&complete = {}) {
    fence_within<Scope>();
    const unsigned token = add_to(&state, -count);
    if (token % kParity == count) {
      fence_within<Scope>();
      complete();
      const unsigned next = *(volatile unsigned *)&expected;
      fence_within<Scope>();
      add_to(&state, kParity + next);
    }
    return token;
  }

  __host__ __device__ static bool parity_of(unsigned token) { return token >= kParity; }

  /// Whether the phase of this parity is over.
  __host__ __device__ bool has_passed(bool parity) const {
    if (parity_of(*(const volatile unsigned *)&state) == parity)
      return false;
    fence_within<Scope>();
    return true;
  }

  __host__ __device__ void wait(bool parity) const {
    while (!has_passed(parity)) {
    }
  }

  /// Not every device has a clock, so this counts short naps.
  __host__ __device__ bool wait_for(bool parity, long long nanoseconds) const {
    const unsigned nap = 256;
    for (; !has_passed(parity); nanoseconds -= nap) {
      if (nanoseconds <= 0)
        return false;
#ifdef __CUDA_ARCH__
      __nanosleep(nap);
#else
      const timespec time = {0, nap};
      nanosleep(&time, nullptr);
#endif
    }
    return true;
  }
};

}  // namespace __cutocl
