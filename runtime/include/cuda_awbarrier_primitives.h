// The C interface of a barrier in shared memory.
#pragma once

#include "cuda_runtime.h"

#include <stdint.h>

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

#ifdef __CUDACC__
#include "cutocl/cxx/arrivals.h"

namespace __cutocl {

typedef Arrivals<cuda::thread_scope_block> BlockArrivals;

__CUTOCL_FORWARD BlockArrivals *arrivals_in(__mbarrier_t *barrier) {
  return (BlockArrivals *)barrier;
}

}  // namespace __cutocl

inline __host__ __device__ uint32_t __mbarrier_maximum_count() {
  return __cutocl::BlockArrivals::kMost;
}

inline __device__ void __mbarrier_init(__mbarrier_t *barrier, uint32_t count) {
  __cutocl::arrivals_in(barrier)->reset(count);
}
inline __device__ void __mbarrier_inval(__mbarrier_t *) {}

inline __device__ __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier) {
  return __cutocl::arrivals_in(barrier)->arrive(1);
}
inline __device__ __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier) {
  __cutocl::arrivals_in(barrier)->drop();
  return __mbarrier_arrive(barrier);
}
inline __device__ uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
  return token % __cutocl::BlockArrivals::kParity;
}

inline __device__ bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity) {
  return __cutocl::arrivals_in(barrier)->has_passed(parity);
}
inline __device__ bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, __cutocl::BlockArrivals::parity_of(token));
}

inline __device__ bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity,
                                                  uint32_t nanoseconds) {
  return __cutocl::arrivals_in(barrier)->wait_for(parity, nanoseconds);
}
inline __device__ bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token,
                                           uint32_t nanoseconds) {
  return __mbarrier_try_wait_parity(barrier, __cutocl::BlockArrivals::parity_of(token),
                                    nanoseconds);
}

#endif
