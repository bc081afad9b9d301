// Barriers at which threads arrive and wait in separate steps.
#pragma once

#include "../../cuda_awbarrier_primitives.h"
#include "arrivals.h"
#include "memcpy_async.h"
#include <cuda/std/chrono>

#include <new>
#include <utility>

namespace __cutocl {

/// Holds a barrier's completion function, in no bytes if there is none.
template <class Completion> struct Completing {
  static constexpr bool kIsPlain = false;
  __host__ __device__ void keep(const Completion &given) { new (&function) Completion(given); }
  __host__ __device__ Completion &completion() { return function; }
  Completion function;
};

template <> struct Completing<NoCompletion> {
  static constexpr bool kIsPlain = true;
  __host__ __device__ void keep(const NoCompletion &) {}
  __host__ __device__ NoCompletion completion() { return {}; }
};

}  // namespace __cutocl

namespace cuda {

template <thread_scope Scope, class Completion = __cutocl::NoCompletion>
class barrier : __cutocl::Completing<Completion> {
  typedef __cutocl::Completing<Completion> Completing;
  typedef __cutocl::Arrivals<Scope> Arrivals;

public:
  typedef unsigned long long arrival_token;

  barrier() = default;
  __host__ __device__ barrier(ptrdiff_t count) { init(this, count); }
  __host__ __device__ barrier(ptrdiff_t count, Completion completion)
      : Completing{::std::move(completion)} {
    init(this, count);
  }
  barrier(const barrier &) = delete;
  barrier &operator=(const barrier &) = delete;

  friend __host__ __device__ void init(barrier *self, ptrdiff_t count) {
    self->arrivals_.reset(count);
  }
  friend __host__ __device__ void init(barrier *self, ptrdiff_t count, Completion completion) {
    self->keep(completion);
    init(self, count);
  }

  __host__ __device__ static constexpr ptrdiff_t max() { return Arrivals::kMost; }

  __host__ __device__ arrival_token arrive(ptrdiff_t count = 1) {
#ifdef __CUDA_ARCH__
    __cutocl::note(__CUTOCL_COUNTED_BARRIERS);
#endif
    return count_in(count);
  }
  __host__ __device__ void arrive_and_drop() {
    arrivals_.drop();
    arrive();
  }
  __host__ __device__ void arrive_and_wait() {
#ifdef __CUDA_ARCH__
    // If whole blocks meet here and do nothing else with barriers, the device's own serves.
    if (Scope == thread_scope_block && Completing::kIsPlain) {
      __cutocl::note_if_partial(__CUTOCL_COUNTED_BARRIERS);
      if (!__cutocl::is_noted(__CUTOCL_COUNTED_BARRIERS))
        return __syncthreads();
    }
#endif
    arrivals_.wait(Arrivals::parity_of(count_in(1)));
  }

  __host__ __device__ void wait(arrival_token &&token) const {
    wait_parity(Arrivals::parity_of(token));
  }
  __host__ __device__ void wait_parity(bool parity) const { watched().wait(parity); }

  __host__ __device__ bool try_wait(arrival_token &&token) const {
    return try_wait_parity(Arrivals::parity_of(token));
  }
  __host__ __device__ bool try_wait_parity(bool parity) const {
    return watched().has_passed(parity);
  }

  __host__ __device__ bool try_wait_for(arrival_token &&token,
                                        ::std::chrono::nanoseconds time) const {
    return try_wait_parity_for(Arrivals::parity_of(token), time);
  }
  __host__ __device__ bool try_wait_parity_for(bool parity, ::std::chrono::nanoseconds time) const {
    return watched().wait_for(parity, time.count());
  }

private:
  __host__ __device__ unsigned count_in(unsigned count) {
    return arrivals_.arrive(count, this->completion());
  }
  __host__ __device__ const Arrivals &watched() const {
#ifdef __CUDA_ARCH__
    __cutocl::note(__CUTOCL_COUNTED_BARRIERS);
#endif
    return arrivals_;
  }

  Arrivals arrivals_;
};

namespace std {
template <class Completion = __cutocl::NoCompletion>
using barrier = ::cuda::barrier<thread_scope_system, Completion>;
}  // namespace std

namespace device {
__CUTOCL_REFUSE("unsupported-builtin", "this barrier is not the hardware's; call its members")
inline __device__ __mbarrier_t *barrier_native_handle(barrier<thread_scope_block> &) {
  return nullptr;
}
}  // namespace device

}  // namespace cuda
