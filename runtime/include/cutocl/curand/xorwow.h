// Marsaglia's XORWOW generator: a linear recurrence on 160 bits, plus a counter.
#pragma once

#include "../../vector_functions.h"

typedef struct curandStateXORWOW {
  unsigned int d, v[5];
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStateXORWOW_t;

namespace __cutocl {
namespace xorwow {

constexpr unsigned kCounterStep = 362437;

__CUTOCL_BOTH void step(unsigned *v) {
  const unsigned t = v[0] ^ v[0] >> 2;
  v[0] = v[1];
  v[1] = v[2];
  v[2] = v[3];
  v[3] = v[4];
  v[4] ^= v[4] << 4 ^ t ^ t << 1;
}

// A jump of n steps, as x^n modulo the recurrence's characteristic polynomial over GF(2).
struct Jump {
  unsigned words[5];
};

__CUTOCL_BOTH Jump twice(Jump jump) {
  const Jump characteristic = {{0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e}};
  Jump square = {};
#pragma unroll
  for (int word = 4; word >= 0; --word) {
#pragma unroll 1
    for (int bit = 31; bit >= 0; --bit) {
      const unsigned reduce = 0 - (square.words[4] >> 31);
      const unsigned add = 0 - (jump.words[word] >> bit & 1);
#pragma unroll
      for (int i = 4; i >= 0; --i) {
        const unsigned shifted = square.words[i] << 1 | (i > 0 ? square.words[i - 1] >> 31 : 0);
        square.words[i] = shifted ^ (characteristic.words[i] & reduce) ^ (jump.words[i] & add);
      }
    }
  }
  return square;
}

// The state after the jump is the sum of the next 160 states that the polynomial selects.
__CUTOCL_BOTH void apply(Jump jump, unsigned *v) {
  unsigned sum[5] = {};
#pragma unroll
  for (int word = 0; word < 5; ++word) {
#pragma unroll 1
    for (int bit = 0; bit < 32; ++bit) {
      const unsigned add = 0 - (jump.words[word] >> bit & 1);
#pragma unroll
      for (int i = 0; i < 5; ++i)
        sum[i] ^= v[i] & add;
      step(v);
    }
  }
  for (int i = 0; i < 5; ++i)
    v[i] = sum[i];
}

__CUTOCL_BOTH void repeat(Jump jump, unsigned long long times, curandStateXORWOW *state) {
  unsigned v[5] = {state->v[0], state->v[1], state->v[2], state->v[3], state->v[4]};
  while (times != 0) {
    if (times & 1)
      apply(jump, v);
    times >>= 1;
    if (times != 0)
      jump = twice(jump);
  }
  for (int i = 0; i < 5; ++i)
    state->v[i] = v[i];
}

}  // namespace xorwow
}  // namespace __cutocl

__CUTOCL_BOTH unsigned curand(curandStateXORWOW *state) {
  __cutocl::xorwow::step(state->v);
  state->d += __cutocl::xorwow::kCounterStep;
  return state->v[4] + state->d;
}

__CUTOCL_BOTH void skipahead(unsigned long long count, curandStateXORWOW *state) {
  const __cutocl::xorwow::Jump one_step = {{2}};
  __cutocl::xorwow::repeat(one_step, count, state);
  state->d += __cutocl::xorwow::kCounterStep * (unsigned)count;
}

// A subsequence is 2^67 steps long, which brings the counter back to where it was.
__CUTOCL_BOTH void skipahead_sequence(unsigned long long count, curandStateXORWOW *state) {
  const __cutocl::xorwow::Jump jump = {
      {0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}};
  __cutocl::xorwow::repeat(jump, count, state);
}

__CUTOCL_BOTH void curand_init(unsigned long long seed, unsigned long long subsequence,
                               unsigned long long offset, curandStateXORWOW *state) {
  const unsigned low = 1099087573u * ((unsigned)seed ^ 0xaad26b49);
  const unsigned high = 2591861531u * ((unsigned)(seed >> 32) ^ 0xf7dcefdd);
  *state = curandStateXORWOW{
      6615241 + low + high,
      {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
  skipahead_sequence(subsequence, state);
  skipahead(offset, state);
}
