// The 8-bit floating-point formats E4M3, E5M2 and E8M0.
#pragma once
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__
#pragma GCC system_header

#include "cutocl/half/storage_types.h"
#include "driver_types.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;

enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace __cutocl {

// E4M3 has no infinity: the code after its largest number is NaN.
__CUTOCL_BOTH unsigned char round_to_fp8(float x, bool saturates, bool is_e5m2) {
  if (x != x)
    return 0x7f;
  const int exponent_bits = is_e5m2 ? 5 : 4;
  const unsigned bits = bits_of(x);
  const unsigned rounded =
      round_magnitude(bits & 0x7fffffff, exponent_bits, 7 - exponent_bits, 'n');
  const unsigned limit = (is_e5m2 ? 0x7b : 0x7e) + !saturates;
  return (bits >> 24 & 0x80) | (rounded < limit ? rounded : limit);
}

__CUTOCL_BUILTIN("cutocl_fp8x2_from_floats")
__CUTOCL_BOTH unsigned short saturate_to_fp8x2(float low, float high, bool is_e5m2) {
  return round_to_fp8(low, true, is_e5m2) | round_to_fp8(high, true, is_e5m2) << 8;
}

__CUTOCL_BOTH unsigned short round_to_fp8x2(float low, float high, bool saturates, bool is_e5m2) {
  if (saturates)
    return saturate_to_fp8x2(low, high, is_e5m2);
  return round_to_fp8(low, false, is_e5m2) | round_to_fp8(high, false, is_e5m2) << 8;
}

__CUTOCL_BOTH unsigned short widen_fp8(unsigned char x, bool is_e5m2) {
  const unsigned magnitude = x & 0x7f;
  if (magnitude > (is_e5m2 ? 0x7c : 0x7e))
    return 0x7fff;
  return is_e5m2 ? x << 8 : fp16::narrow(fp16::widen((x & 0x80) << 8 | magnitude << 7) * 256);
}

__CUTOCL_BUILTIN("cutocl_fp8x2_to_half2")
__CUTOCL_BOTH unsigned widen_fp8x2(unsigned short x, bool is_e5m2) {
  return widen_fp8(x, is_e5m2) | (unsigned)widen_fp8(x >> 8, is_e5m2) << 16;
}

}  // namespace __cutocl

__CUTOCL_BOTH __nv_fp8_storage_t __nv_cvt_float_to_fp8(float x, __nv_saturation_t saturation,
                                                       __nv_fp8_interpretation_t format) {
  return __cutocl::round_to_fp8x2(x, 0, saturation != __NV_NOSAT, format != __NV_E4M3);
}

__CUTOCL_BOTH __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x,
                                                 __nv_fp8_interpretation_t format) {
  return __half_raw{(unsigned short)__cutocl::widen_fp8x2(x, format != __NV_E4M3)};
}

__CUTOCL_BOTH __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x,
                                                     __nv_fp8_interpretation_t format) {
  const unsigned halves = __cutocl::widen_fp8x2(x, format != __NV_E4M3);
  return __half2_raw{(unsigned short)halves, (unsigned short)(halves >> 16)};
}

// `widen` turns a component of a Pair into a float.
#define __CUTOCL_TO_FP8X2(name, Pair, widen)                                                       \
  __CUTOCL_BOTH __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(                                  \
      Pair v, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {                    \
    return __cutocl::round_to_fp8x2(widen(v.x), widen(v.y), saturation != __NV_NOSAT,              \
                                    format != __NV_E4M3);                                          \
  }

#define __CUTOCL_TO_FP8(name, T, value)                                                            \
  __CUTOCL_THIN __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(T v, __nv_saturation_t saturation,     \
                                                            __nv_fp8_interpretation_t format) {    \
    return __nv_cvt_float_to_fp8(value, saturation, format);                                       \
  }

__CUTOCL_TO_FP8(double, double, __cutocl::round_to_odd(v))
__CUTOCL_TO_FP8(halfraw, __half_raw, __cutocl::fp16::widen(v.x))
__CUTOCL_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __cutocl::bf16::widen(v.x))
__CUTOCL_TO_FP8X2(float, float2, float)
__CUTOCL_TO_FP8X2(double, double2, __cutocl::round_to_odd)
__CUTOCL_TO_FP8X2(halfraw, __half2_raw, __cutocl::fp16::widen)
__CUTOCL_TO_FP8X2(bfloat16raw, __nv_bfloat162_raw, __cutocl::bf16::widen)

__CUTOCL_STORAGE_TYPES(fp8, e4m3, __NV_E4M3, __NV_SATFINITE, __NV_E4M3)
__CUTOCL_STORAGE_TYPES(fp8, e5m2, __NV_E5M2, __NV_SATFINITE, __NV_E5M2)

#include "cutocl/half/scales.h"
