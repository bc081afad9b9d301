// Sobol's quasirandom sequences, in the order of the Gray code. A state serves one dimension.
#pragma once

#include "normal.h"

namespace __cutocl {

// Defined by the math library, whose global names a host-only file should not get from here.
template <class T> __host__ __device__ T normcdfinv(T x);

template <class Bits, bool kIsScrambled> struct Sobol {
  typedef Bits Word;
  Word i, x, c;  // the index, its point, and the scrambling constant
  Word direction_vectors[8 * sizeof(Word)];
};

// The middle of the interval that the leading bits stand for.
template <class T, class Word> __host__ __device__ T middle_of(Word bits) {
  if (sizeof(T) == 4 || sizeof(Word) == 4)
    return (unsigned)(bits >> (8 * sizeof(Word) - 32)) * T(kUnit32) + T(kUnit32 / 2);
  return (bits >> 11) * T(kUnit53) + T(kUnit53 / 2);
}

template <class T, class Word> __host__ __device__ T quasi_uniform(Word bits) {
  return sizeof(T) > sizeof(Word) ? (bits + T(1)) * T(kUnit32) : middle_of<T>(bits);
}

// Pairs would spoil the even spread, so this inverts the distribution, in its more precise half.
template <class T, class Word> __host__ __device__ T quasi_normal(Word bits) {
  const bool is_upper = bits > ~Word(0) / 2 + 1;
  const T deviate = __cutocl::normcdfinv(middle_of<T>(is_upper ? ~bits : bits));
  return is_upper ? -deviate : deviate;
}

}  // namespace __cutocl

typedef __cutocl::Sobol<unsigned, false> curandStateSobol32, curandStateSobol32_t;
typedef __cutocl::Sobol<unsigned long long, false> curandStateSobol64, curandStateSobol64_t;
typedef __cutocl::Sobol<unsigned, true> curandStateScrambledSobol32, curandStateScrambledSobol32_t;
typedef __cutocl::Sobol<unsigned long long, true> curandStateScrambledSobol64,
    curandStateScrambledSobol64_t;

#define __CUTOCL_SOBOL template <class Word, bool kIsScrambled> __host__ __device__
#define __CUTOCL_SOBOL_STATE __cutocl::Sobol<Word, kIsScrambled> *state

__CUTOCL_SOBOL void skipahead(unsigned long long count, __CUTOCL_SOBOL_STATE) {
  state->i += count;
  state->x = state->c;
  Word gray = state->i ^ state->i >> 1;
  for (int bit = 0; gray != 0; ++bit, gray >>= 1)
    if (gray & 1)
      state->x ^= state->direction_vectors[bit];
}

__CUTOCL_SOBOL void curand_init(const Word *directions, unsigned long long scramble,
                                unsigned long long offset, __CUTOCL_SOBOL_STATE) {
  for (unsigned bit = 0; bit < 8 * sizeof(Word); ++bit)
    state->direction_vectors[bit] = directions[bit];
  state->i = 0;
  state->c = scramble;
  skipahead(offset, state);
}

__CUTOCL_SOBOL void curand_init(const Word *directions, unsigned long long offset,
                                __CUTOCL_SOBOL_STATE) {
  curand_init(directions, 0, offset, state);
}

__CUTOCL_SOBOL Word curand(__CUTOCL_SOBOL_STATE) {
  const Word point = state->x;
  unsigned bit = 0;
  while (bit + 1 < 8 * sizeof(Word) && (state->i >> bit & 1))
    ++bit;
  state->x ^= state->direction_vectors[bit];
  ++state->i;
  return point;
}

// For a generator that spends exactly one word on each deviate. KIND starts the names of the macros
// for a function's specifiers and its parameter.
#define __CUTOCL_WORD_DEVIATES(KIND, T, suffix, exp)                                               \
  KIND T curand_uniform##suffix(KIND##_STATE) {                                                    \
    return __cutocl::quasi_uniform<T>(curand(state));                                              \
  }                                                                                                \
  KIND T curand_normal##suffix(KIND##_STATE) { return __cutocl::quasi_normal<T>(curand(state)); }  \
  KIND T curand_log_normal##suffix(KIND##_STATE, T mean, T deviation) {                            \
    return exp(mean + deviation * curand_normal##suffix(state));                                   \
  }
__CUTOCL_WORD_DEVIATES(__CUTOCL_SOBOL, float, , expf)
__CUTOCL_WORD_DEVIATES(__CUTOCL_SOBOL, double, _double, exp)
