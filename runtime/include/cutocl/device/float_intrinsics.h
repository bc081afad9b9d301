// The fast float functions, and arithmetic with a stated rounding.
#pragma once

#include "math_extensions.h"

// The C library declares these names for its own use, and does not export them.
#ifdef __CUTOCL_TRANSLATOR__
#define __CUTOCL_FAST_ROW(name, ...) __CUTOCL_ROW("cutocl_fast_" #name, __VA_ARGS__)
__CUTOCL_FORWARD void __sincosf(float x, float *s, float *c) { __cutocl::fast_sincos(x, s, c); }
#else
#define __CUTOCL_FAST_ROW(name, ...) extern "C" __CUTOCL_ROW(#name, __VA_ARGS__ noexcept)
__CUTOCL_FAST_ROW(sincos, void __sincosf(float, float *, float *))
#endif

__CUTOCL_FAST_ROW(cos, float __cosf(float))
__CUTOCL_FAST_ROW(exp, float __expf(float))
__CUTOCL_FAST_ROW(exp10, float __exp10f(float))
__CUTOCL_FAST_ROW(log, float __logf(float))
__CUTOCL_FAST_ROW(log10, float __log10f(float))
__CUTOCL_FAST_ROW(log2, float __log2f(float))
__CUTOCL_FAST_ROW(pow, float __powf(float, float))
__CUTOCL_FAST_ROW(sin, float __sinf(float))
__CUTOCL_FAST_ROW(tan, float __tanf(float))
__CUTOCL_FAST_ROW(tanh, float __tanhf(float))

__CUTOCL_ROW("cutocl_fast_divide", float __fdividef(float, float))
__CUTOCL_ROW("cutocl_rsqrt_rn", float __frsqrt_rn(float))

// Unlike clamp, this is defined for NaN, which becomes 0.
__CUTOCL_FORWARD float __saturatef(float x) { return fminf(fmaxf(x, 0.0f), 1.0f); }

namespace __cutocl {

// The last operand is 'z' (towards zero), 'u' (up) or 'd' (down).
__CUTOCL_GENERIC_ROW("cutocl_add_directed_{type}", T add_directed(T, T, char))
__CUTOCL_GENERIC_ROW("cutocl_mul_directed_{type}", T mul_directed(T, T, char))
__CUTOCL_GENERIC_ROW("cutocl_div_directed_{type}", T div_directed(T, T, char))
__CUTOCL_GENERIC_ROW("cutocl_sqrt_directed_{type}", T sqrt_directed(T, char))
__CUTOCL_GENERIC_ROW("cutocl_fma_directed_{type}", T fma_directed(T, T, T, char))

}  // namespace __cutocl

#define __CUTOCL_DIRECTED(T, p, fma, mode, direction)                                              \
  __CUTOCL_FORWARD T __##p##add_##mode(T a, T b) {                                                 \
    return __cutocl::add_directed(a, b, direction);                                                \
  }                                                                                                \
  __CUTOCL_FORWARD T __##p##sub_##mode(T a, T b) { return __##p##add_##mode(a, -b); }              \
  __CUTOCL_FORWARD T __##p##mul_##mode(T a, T b) {                                                 \
    return __cutocl::mul_directed(a, b, direction);                                                \
  }                                                                                                \
  __CUTOCL_FORWARD T __##p##div_##mode(T a, T b) {                                                 \
    return __cutocl::div_directed(a, b, direction);                                                \
  }                                                                                                \
  __CUTOCL_FORWARD T __##p##rcp_##mode(T a) { return __##p##div_##mode(1, a); }                    \
  __CUTOCL_FORWARD T __##p##sqrt_##mode(T a) { return __cutocl::sqrt_directed(a, direction); }     \
  __CUTOCL_FORWARD T __##fma##_##mode(T a, T b, T c) {                                             \
    return __cutocl::fma_directed(a, b, c, direction);                                             \
  }

#define __CUTOCL_ROUNDED(T, p, fma)                                                                \
  __CUTOCL_ROW("cutocl_add_rn_{type}", T __##p##add_rn(T, T))                                      \
  __CUTOCL_ROW("cutocl_mul_rn_{type}", T __##p##mul_rn(T, T))                                      \
  __CUTOCL_ROW("cutocl_div_rn_{type}", T __##p##div_rn(T, T))                                      \
  __CUTOCL_ROW("cutocl_rcp_rn_{type}", T __##p##rcp_rn(T))                                         \
  __CUTOCL_ROW("cutocl_sqrt_rn_{type}", T __##p##sqrt_rn(T))                                       \
  __CUTOCL_ROW("fma", T __##fma##_rn(T, T, T))                                                     \
  __CUTOCL_FORWARD T __##p##sub_rn(T a, T b) { return __##p##add_rn(a, -b); }                      \
  __CUTOCL_DIRECTED(T, p, fma, rz, 'z')                                                            \
  __CUTOCL_DIRECTED(T, p, fma, ru, 'u')                                                            \
  __CUTOCL_DIRECTED(T, p, fma, rd, 'd')

__CUTOCL_ROUNDED(float, f, fmaf)
__CUTOCL_ROUNDED(double, d, fma)

__CUTOCL_FORWARD float __fmaf_ieee_rn(float a, float b, float c) { return __fmaf_rn(a, b, c); }
__CUTOCL_FORWARD float __fmaf_ieee_rz(float a, float b, float c) { return __fmaf_rz(a, b, c); }
__CUTOCL_FORWARD float __fmaf_ieee_ru(float a, float b, float c) { return __fmaf_ru(a, b, c); }
__CUTOCL_FORWARD float __fmaf_ieee_rd(float a, float b, float c) { return __fmaf_rd(a, b, c); }

// Templates, so that they cost little until they are used.
#define __CUTOCL_PAIRED(mode)                                                                      \
  template <class = void> __device__ float2 __fadd2_##mode(float2 a, float2 b) {                   \
    return {__fadd_##mode(a.x, b.x), __fadd_##mode(a.y, b.y)};                                     \
  }                                                                                                \
  template <class = void> __device__ float2 __fmul2_##mode(float2 a, float2 b) {                   \
    return {__fmul_##mode(a.x, b.x), __fmul_##mode(a.y, b.y)};                                     \
  }                                                                                                \
  template <class = void> __device__ float2 __ffma2_##mode(float2 a, float2 b, float2 c) {         \
    return {__fmaf_##mode(a.x, b.x, c.x), __fmaf_##mode(a.y, b.y, c.y)};                           \
  }

__CUTOCL_PAIRED(rn)
__CUTOCL_PAIRED(rz)
__CUTOCL_PAIRED(ru)
__CUTOCL_PAIRED(rd)
