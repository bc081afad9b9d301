// Conversions between float and the 16-bit formats, in integer arithmetic. A format is known by
// its number of fraction bits; a direction is 'n' (nearest), 'z' (zero), 'u' (up) or 'd' (down).
#pragma once

#include "../../vector_functions.h"

#include <math.h>

#include <limits>
#include <type_traits>

namespace __cutocl {

__CUTOCL_BUILTIN("as_{type}") __CUTOCL_BOTH unsigned bits_of(float x) {
  unsigned bits;
  __builtin_memcpy(&bits, &x, sizeof bits);
  return bits;
}

__CUTOCL_BUILTIN("as_{type}") __CUTOCL_BOTH float float_of(unsigned bits) {
  float x;
  __builtin_memcpy(&x, &bits, sizeof x);
  return x;
}

// As on the device, -0 is below 0, and even a signalling NaN gives way to a number.
__CUTOCL_BUILTIN("cutocl_fminf") __CUTOCL_BOTH float min_of(float a, float b) {
  return (bits_of(b) >> 31 ? a < b : a <= b) || b != b ? a : b;
}
__CUTOCL_BUILTIN("cutocl_fmaxf") __CUTOCL_BOTH float max_of(float a, float b) {
  return (bits_of(b) >> 31 ? a >= b : a > b) || b != b ? a : b;
}

__CUTOCL_BOTH float widen_short_float(unsigned bits, int fraction_bits) {
  const unsigned bias = (1u << (14 - fraction_bits)) - 1;
  const unsigned magnitude = bits & 0x7fff;
  const unsigned moved = (bits & 0x8000) << 16 | magnitude << (23 - fraction_bits);
  if (magnitude >> fraction_bits > 2 * bias)
    return float_of(moved | 0x7f800000);
  return float_of(moved) * float_of((254 - bias) << 23);
}

// The bits of a float's magnitude in a narrower format, as if its exponent had no upper limit.
// `direction` is 'n', 'z' or 'u'.
__CUTOCL_BOTH unsigned round_magnitude(unsigned magnitude, int exponent_bits, int fraction_bits,
                                       char direction) {
  const int exponent = magnitude >> 23 == 0 ? 1 : magnitude >> 23;
  const unsigned significand = magnitude - ((exponent - 1) << 23);
  const int above_subnormal = exponent - (129 - (1 << (exponent_bits - 1)));
  int dropped = 23 - fraction_bits - (above_subnormal < 0 ? above_subnormal : 0);
  if (dropped > 25)
    dropped = 25;

  unsigned increment = 0;
  if (direction == 'n')
    increment = (1u << (dropped - 1)) - 1 + (significand >> dropped & 1);
  else if (direction == 'u')
    increment = (1u << dropped) - 1;
  return ((significand + increment) >> dropped) +
         (above_subnormal > 0 ? above_subnormal << fraction_bits : 0);
}

__CUTOCL_BOTH unsigned short round_to_short_float(float x, int fraction_bits, char direction) {
  const unsigned sign = bits_of(x) >> 16 & 0x8000;
  const unsigned magnitude = bits_of(x) & 0x7fffffff;
  const unsigned infinity = 0x7fffu >> fraction_bits << fraction_bits;
  if (magnitude >= 0x7f800000)
    return magnitude > 0x7f800000 ? 0x7fff : sign | infinity;
  if (direction != 'n')
    direction = direction == (sign != 0 ? 'd' : 'u') ? 'u' : 'z';
  const unsigned rounded = round_magnitude(magnitude, 15 - fraction_bits, fraction_bits, direction);
  const unsigned largest = direction == 'z' ? infinity - 1 : infinity;
  return sign | (rounded < largest ? rounded : largest);
}

// Rounding to odd keeps a trace of the lost bits, so that a second rounding is still correct.

__CUTOCL_BOTH float round_to_odd(double x) {
  const float nearest = (float)x;
  if (nearest == x || x != x)
    return nearest;
  return float_of((bits_of(nearest) - (fabsf(nearest) > fabs(x))) | 1);
}

template <class Integer> __host__ __device__ float round_to_odd(Integer x) {
  typedef typename std::make_unsigned<decltype(+x)>::type Unsigned;
  const bool is_negative = std::is_signed<Integer>::value && x < 0;
  Unsigned magnitude = is_negative ? 0 - (Unsigned)x : (Unsigned)x;
  if (magnitude >> 24 == 0)
    return (float)x;
  const Unsigned last = (Unsigned)1 << (40 - __builtin_clzll(magnitude));
  if (magnitude & (last - 1))
    magnitude = (magnitude & (0 - last)) | last;
  return is_negative ? -(float)magnitude : (float)magnitude;
}

// A whole number as an integer, saturated, and with NVIDIA's result for NaN.
template <class Integer> __host__ __device__ Integer saturate_whole(float x) {
  constexpr Integer least = std::numeric_limits<Integer>::min();
  constexpr Integer greatest = std::numeric_limits<Integer>::max();
  if (x != x)
    return sizeof(Integer) == 8 ? (Integer)(1ULL << 63) : 0;
  return x <= (float)least ? least : x >= (float)greatest ? greatest : (Integer)x;
}

}  // namespace __cutocl
