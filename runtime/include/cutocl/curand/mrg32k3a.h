// L'Ecuyer's MRG32k3a generator: the difference of two recurrences of order 3 modulo primes.
#pragma once

#include "../../vector_functions.h"

typedef struct curandStateMRG32k3a {
  unsigned int s1[3];
  unsigned int s2[3];
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStateMRG32k3a_t;

namespace __cutocl {
namespace mrg {

// The next term is (a s[0] + b s[1] + c s[2]) modulo the prime.
struct First {
  static constexpr unsigned prime = 4294967087u, a = prime - 810728, b = 1403580, c = 0;
};

struct Second {
  static constexpr unsigned prime = 4294944443u, a = prime - 1370589, b = 0, c = 527612;
};

template <class Recurrence>
__host__ __device__ unsigned dot(const unsigned *row, unsigned x, unsigned y, unsigned z) {
  return ((unsigned long long)row[0] * x % Recurrence::prime +
          (unsigned long long)row[1] * y % Recurrence::prime +
          (unsigned long long)row[2] * z % Recurrence::prime) %
         Recurrence::prime;
}

template <class Recurrence> __host__ __device__ unsigned step(unsigned *s) {
  // The large coefficient is applied as its small negative, so that the sum fits 64 bits.
  const unsigned long long sum =
      (unsigned long long)(Recurrence::prime - Recurrence::a) * (Recurrence::prime - s[0]) +
      (unsigned long long)Recurrence::b * s[1] + (unsigned long long)Recurrence::c * s[2];
  s[0] = s[1];
  s[1] = s[2];
  return s[2] = sum % Recurrence::prime;
}

struct Matrix {
  unsigned rows[3][3];
};

template <class Recurrence> __host__ __device__ Matrix square(Matrix m) {
  Matrix result;
#pragma unroll 1
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j)
      result.rows[i][j] = dot<Recurrence>(m.rows[i], m.rows[0][j], m.rows[1][j], m.rows[2][j]);
  return result;
}

// The matrix that advances by 2^`exponent` steps.
template <class Recurrence> __host__ __device__ Matrix jump(int exponent) {
  Matrix m = {{{0, 1, 0}, {0, 0, 1}, {Recurrence::a, Recurrence::b, Recurrence::c}}};
  // Unrolled, these 64-bit remainders take NVIDIA's compiler minutes.
#pragma unroll 1
  for (int i = 0; i < exponent; ++i)
    m = square<Recurrence>(m);
  return m;
}

template <class Recurrence>
__host__ __device__ void repeat(Matrix m, unsigned long long times, unsigned *s) {
  while (times != 0) {
    const unsigned x = s[0], y = s[1], z = s[2];
    if (times & 1)
      for (int i = 0; i < 3; ++i)
        s[i] = dot<Recurrence>(m.rows[i], x, y, z);
    times >>= 1;
    if (times != 0)
      m = square<Recurrence>(m);
  }
}

constexpr int kSubsequenceExponent = 76, kSequenceExponent = 127;

__CUTOCL_BOTH void skip(unsigned long long times, int exponent, curandStateMRG32k3a *state) {
  if (times == 0)
    return;
  repeat<First>(jump<First>(exponent), times, state->s1);
  repeat<Second>(jump<Second>(exponent), times, state->s2);
}

// From 1 to the first prime.
__CUTOCL_BOTH unsigned next(curandStateMRG32k3a *state) {
  const unsigned first = step<First>(state->s1), second = step<Second>(state->s2);
  return first > second ? first - second : first - second + First::prime;
}

}  // namespace mrg
}  // namespace __cutocl

__CUTOCL_BOTH unsigned curand(curandStateMRG32k3a *state) {
  const double stretched = __cutocl::mrg::next(state) * 1.000000048662;  // to 32 bits
  return stretched < 4294967295.0 ? (unsigned)stretched : 4294967295u;
}

__CUTOCL_BOTH void skipahead(unsigned long long count, curandStateMRG32k3a *state) {
  __cutocl::mrg::skip(count, 0, state);
}

__CUTOCL_BOTH void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a *state) {
  __cutocl::mrg::skip(count, __cutocl::mrg::kSubsequenceExponent, state);
}

__CUTOCL_BOTH void skipahead_sequence(unsigned long long count, curandStateMRG32k3a *state) {
  __cutocl::mrg::skip(count, __cutocl::mrg::kSequenceExponent, state);
}

__CUTOCL_BOTH void curand_init(unsigned long long seed, unsigned long long subsequence,
                               unsigned long long offset, curandStateMRG32k3a *state) {
  const unsigned long long low = 12345ULL * (seed == 0 ? 1 : (unsigned)seed ^ 0x55555555);
  const unsigned long long high = 12345 * (seed == 0 ? 1 : (seed >> 32) ^ 0xaaaaaaaa);
  *state = curandStateMRG32k3a{};
  for (int i = 0; i < 3; ++i) {
    state->s1[i] = (i == 1 ? high : low) % __cutocl::mrg::First::prime;
    state->s2[i] = (i == 1 ? low : high) % __cutocl::mrg::Second::prime;
  }
  skipahead_subsequence(subsequence, state);
  skipahead(offset, state);
}
