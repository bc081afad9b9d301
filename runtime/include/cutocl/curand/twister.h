// The Mersenne Twister that a block's threads share. It is MT19937, which needs no table of
// parameters, behind the interface of cuRAND's MTGP32.
#pragma once

#include "sobol.h"

#define MTGP32_STATE_SIZE 1024
#define MTGP32_STATE_MASK 1023
#define CURAND_NUM_MTGP32_PARAMS 200

typedef struct mtgp32_params_fast {
  int mexp;
} mtgp32_params_fast_t;

typedef struct mtgp32_kernel_params {
  int mexp;
} mtgp32_kernel_params_t;

typedef struct curandStateMtgp32 {
  unsigned s[MTGP32_STATE_SIZE];  // a ring, with the latest 624 words from `offset` on
  int offset;
} curandStateMtgp32_t;

namespace __cutocl {
namespace twister {

enum { kDegree = 624, kMiddle = 397 };

__CUTOCL_BOTH void seed(unsigned value, curandStateMtgp32 *state) {
  state->offset = 0;
  for (unsigned i = 0; i < kDegree; ++i) {
    state->s[i] = value;
    value = 1812433253 * (value ^ value >> 30) + i + 1;
  }
}

__CUTOCL_BOTH unsigned twist(const curandStateMtgp32 *state, unsigned at) {
  const unsigned joined = (state->s[at % MTGP32_STATE_SIZE] & 0x80000000) |
                          (state->s[(at + 1) % MTGP32_STATE_SIZE] & 0x7fffffff);
  return joined >> 1 ^ (joined & 1 ? 0x9908b0df : 0);
}

/// The result that is `place` ahead, for a place under 400. It reads only the latest words.
__CUTOCL_BOTH unsigned make(curandStateMtgp32 *state, unsigned place) {
  const unsigned at = state->offset + place;
  unsigned word = twist(state, at), middle = at + kMiddle;
  if (place + kMiddle >= kDegree) {  // another thread is making that word
    word ^= twist(state, middle - kDegree);
    middle -= kDegree - kMiddle;
  }
  word ^= state->s[middle % MTGP32_STATE_SIZE];
  state->s[(at + kDegree) % MTGP32_STATE_SIZE] = word;
  word ^= word >> 11;
  word ^= word << 7 & 0x9d2c5680;
  word ^= word << 15 & 0xefc60000;
  return word ^ word >> 18;
}

}  // namespace twister
}  // namespace __cutocl

/// Each of `count` threads, at most 256, calls this with its own `place`.
__CUTOCL_BOTH unsigned curand_mtgp32_specific(curandStateMtgp32 *state, unsigned place,
                                              unsigned count) {
  const unsigned word = __cutocl::twister::make(state, place);
#ifdef __CUDA_ARCH__
  __syncthreads();
#endif
  if (place == 0)
    state->offset = (state->offset + count) % MTGP32_STATE_SIZE;
#ifdef __CUDA_ARCH__
  __syncthreads();
#endif
  return word;
}

__CUTOCL_BOTH unsigned curand(curandStateMtgp32 *state) {
#ifdef __CUDA_ARCH__
  return curand_mtgp32_specific(state, __cutocl::thread_rank(), __cutocl::block_size());
#else
  return curand_mtgp32_specific(state, 0, 1);
#endif
}

/// These two give a float from 1 up to 2.
__CUTOCL_BOTH float curand_mtgp32_single_specific(curandStateMtgp32 *state, unsigned place,
                                                  unsigned count) {
  return 1 + (curand_mtgp32_specific(state, place, count) >> 9) * (1.0f / (1 << 23));
}
__CUTOCL_BOTH float curand_mtgp32_single(curandStateMtgp32 *state) {
  return 1 + (curand(state) >> 9) * (1.0f / (1 << 23));
}

// A template, so that only a source that uses it needs the inverse of the normal distribution.
#define __CUTOCL_TWISTER template <class = void> __host__ __device__
#define __CUTOCL_TWISTER_STATE curandStateMtgp32 *state
__CUTOCL_WORD_DEVIATES(__CUTOCL_TWISTER, float, , expf)
__CUTOCL_WORD_DEVIATES(__CUTOCL_TWISTER, double, _double, exp)
