// What the formats of 6 and 4 bits share. They have neither infinity nor NaN.
#pragma once

#include "../../cuda_fp8.h"

namespace __cutocl {

// A NaN becomes the largest number.
__CUTOCL_BOTH unsigned char round_to_tiny(float x, int exponent_bits, int fraction_bits,
                                          cudaRoundMode rounding) {
  const unsigned largest = (1u << (exponent_bits + fraction_bits)) - 1;
  if (x != x)
    return largest;
  const unsigned rounded = round_magnitude(bits_of(x) & 0x7fffffff, exponent_bits, fraction_bits,
                                           rounding == cudaRoundNearest ? 'n' : 'z');
  return (bits_of(x) >> 31) * (largest + 1) | (rounded < largest ? rounded : largest);
}

__CUTOCL_BOTH unsigned short widen_tiny(unsigned bits, int exponent_bits, int fraction_bits) {
  const unsigned sign = 1u << (exponent_bits + fraction_bits);
  const float unscaled =
      fp16::widen((bits & sign ? 0x8000 : 0) | (bits & (sign - 1)) << (10 - fraction_bits));
  return fp16::narrow(unscaled * (float)(1 << (16 - (1 << (exponent_bits - 1)))));
}

}  // namespace __cutocl

// `widen` turns a component into a float.
#define __CUTOCL_TO_TINY(fp, lane_bits, name, T, single, Pair, widen)                              \
  __CUTOCL_BOTH __nv_##fp##_storage_t __nv_cvt_##name##_to_##fp(                                   \
      T v, __nv_##fp##_interpretation_t format, cudaRoundMode rounding) {                          \
    return __cutocl::round_to_##fp(widen(single), format, rounding);                               \
  }                                                                                                \
  __CUTOCL_BOTH __nv_##fp##x2_storage_t __nv_cvt_##name##2_to_##fp##x2(                            \
      Pair v, __nv_##fp##_interpretation_t format, cudaRoundMode rounding) {                       \
    return __cutocl::round_to_##fp(widen(v.x), format, rounding) |                                 \
           __cutocl::round_to_##fp(widen(v.y), format, rounding) << lane_bits;                     \
  }

// `exponent_bits` and `fraction_bits` are in terms of `format`.
#define __CUTOCL_TINY_CONVERSIONS(fp, lane_bits, exponent_bits, fraction_bits)                     \
  namespace __cutocl {                                                                             \
  __CUTOCL_BOTH unsigned char round_to_##fp(float x, __nv_##fp##_interpretation_t format,          \
                                            cudaRoundMode rounding) {                              \
    return round_to_tiny(x, exponent_bits, fraction_bits, rounding);                               \
  }                                                                                                \
  }                                                                                                \
  __CUTOCL_TO_TINY(fp, lane_bits, float, float, v, float2, float)                                  \
  __CUTOCL_TO_TINY(fp, lane_bits, double, double, v, double2, __cutocl::round_to_odd)              \
  __CUTOCL_TO_TINY(fp, lane_bits, halfraw, __half_raw, v.x, __half2_raw, __cutocl::fp16::widen)    \
  __CUTOCL_TO_TINY(fp, lane_bits, bfloat16raw, __nv_bfloat16_raw, v.x, __nv_bfloat162_raw,         \
                   __cutocl::bf16::widen)                                                          \
  __CUTOCL_BOTH __half_raw __nv_cvt_##fp##_to_halfraw(__nv_##fp##_storage_t x,                     \
                                                      __nv_##fp##_interpretation_t format) {       \
    return __half_raw{__cutocl::widen_tiny(x, exponent_bits, fraction_bits)};                      \
  }                                                                                                \
  __CUTOCL_BOTH __half2_raw __nv_cvt_##fp##x2_to_halfraw2(__nv_##fp##x2_storage_t x,               \
                                                          __nv_##fp##_interpretation_t format) {   \
    return __half2_raw{__cutocl::widen_tiny(x, exponent_bits, fraction_bits),                      \
                       __cutocl::widen_tiny(x >> lane_bits, exponent_bits, fraction_bits)};        \
  }
