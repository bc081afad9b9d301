// The C interface of a barrier in shared memory.
#pragma once
#pragma GCC system_header

#include "cuda_runtime.h"

#include <stdint.h>

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

#ifdef __CUDACC__
// The host compiler sees these bodies too.
#ifdef __CUDA_ARCH__
#define __CUTOCL_PTX(...) __asm__ volatile(__VA_ARGS__)
#else
#define __CUTOCL_PTX(...)
#endif

inline __host__ __device__ uint32_t __mbarrier_maximum_count() { return (1u << 20) - 1; }

inline __device__ void __mbarrier_init(__mbarrier_t *barrier, uint32_t count) {
  __CUTOCL_PTX("mbarrier.init.b64 [%0], %1;" : : "l"(barrier), "r"(count) : "memory");
}
inline __device__ void __mbarrier_inval(__mbarrier_t *barrier) {
  __CUTOCL_PTX("mbarrier.inval.b64 [%0];" : : "l"(barrier) : "memory");
}

inline __device__ __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier) {
  __mbarrier_token_t token = 0;
  __CUTOCL_PTX("mbarrier.arrive.b64 %0, [%1];" : "=l"(token) : "l"(barrier) : "memory");
  return token;
}
inline __device__ __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier) {
  __mbarrier_token_t token = 0;
  __CUTOCL_PTX("mbarrier.arrive_drop.b64 %0, [%1];" : "=l"(token) : "l"(barrier) : "memory");
  return token;
}
inline __device__ uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
  uint32_t count = 0;
  __CUTOCL_PTX("mbarrier.pending_count.b64 %0, %1;" : "=r"(count) : "l"(token));
  return count;
}

inline __device__ bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token) {
  uint32_t is_over = 0;
  __CUTOCL_PTX("{ .reg .pred p; mbarrier.test_wait.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }" : "=r"(
                   is_over) : "l"(barrier),
               "l"(token) : "memory");
  return is_over;
}
inline __device__ bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity) {
  uint32_t is_over = 0;
  __CUTOCL_PTX(
      "{ .reg .pred p; mbarrier.test_wait.parity.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }" : "=r"(
          is_over) : "l"(barrier),
      "r"((uint32_t)parity) : "memory");
  return is_over;
}

namespace __cutocl {

/// Not every device has a clock, so this counts short naps.
template <class Test> __device__ bool comes_true_within(long long nanoseconds, Test test) {
  const unsigned nap = 256;
  for (; !test(); nanoseconds -= nap) {
    if (nanoseconds <= 0)
      return false;
    __nanosleep(nap);
  }
  return true;
}

}  // namespace __cutocl

inline __device__ bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity,
                                                  uint32_t nanoseconds) {
  return __cutocl::comes_true_within(nanoseconds,
                                     [=] { return __mbarrier_test_wait_parity(barrier, parity); });
}
inline __device__ bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token,
                                           uint32_t nanoseconds) {
  return __cutocl::comes_true_within(nanoseconds,
                                     [=] { return __mbarrier_test_wait(barrier, token); });
}

#undef __CUTOCL_PTX
#endif
