// The elementary functions that CUDA adds to the C library, and its global min and max.
#pragma once

#include "c_library.h"
#include "math_library.h"

// The host forms are templates, which give way where the C library has the function too.
#define __CUTOCL_HOST_FALLBACK template <class = void> inline

// A name that C gives to one function must not be a template, or its address has no type.
#define __CUTOCL_HOST_UNARY(name, value)                                                           \
  __CUTOCL_HOST_FALLBACK double name(double x) { return value; }                                   \
  __CUTOCL_HOST_FALLBACK float name(float x) { return (float)name((double)x); }                    \
  inline float name##f(float x) noexcept { return name(x); }

#define __CUTOCL_INTEGER_OVERLOAD(name)                                                            \
  template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>            \
  __CUTOCL_EXPAND __CUTOCL_BOTH double name(T x) {                                                 \
    return name((double)x);                                                                        \
  }

// CUDA's three spellings of the template __cutocl::name.
#define __CUTOCL_SPELLINGS(name)                                                                   \
  __CUTOCL_EXPAND __CUTOCL_BOTH double name(double x) { return __cutocl::name(x); }                \
  __CUTOCL_EXPAND __CUTOCL_BOTH float name(float x) { return __cutocl::name(x); }                  \
  __CUTOCL_EXPAND __CUTOCL_BOTH float name##f(float x) { return __cutocl::name(x); }

namespace __cutocl {

// sin(pi x), after an exact reduction to [-1/2, 1/2].
inline double host_sinpi(double x) {
  double reduced = remainder(x, 2.0);
  if (fabs(reduced) > 0.5)
    reduced = copysign(1.0, reduced) - reduced;
  return reduced == 0 ? copysign(0.0, x) : sin(M_PI * reduced);
}

inline double host_cospi(double x) {
  const double reduced = fabs(remainder(x, 2.0));
  return reduced < 0.25 ? cos(M_PI * reduced) : sin(M_PI * (0.5 - reduced));
}

}  // namespace __cutocl

__CUTOCL_HOST_UNARY(rsqrt, 1 / sqrt(x))
__CUTOCL_HOST_UNARY(sinpi, __cutocl::host_sinpi(x))
__CUTOCL_HOST_UNARY(cospi, __cutocl::host_cospi(x))

// Coming after their host forms, these stay hidden from host code.
#ifdef __CUTOCL_TRANSLATOR__
__CUTOCL_UNARY(rsqrtf, float, "rsqrt")
__CUTOCL_UNARY(rsqrt, float, "rsqrt")
__CUTOCL_UNARY(rsqrt, double, "rsqrt")
__CUTOCL_UNARY(sinpif, float, "sinpi")
__CUTOCL_UNARY(sinpi, float, "sinpi")
__CUTOCL_UNARY(sinpi, double, "sinpi")
__CUTOCL_UNARY(cospif, float, "cospi")
__CUTOCL_UNARY(cospi, float, "cospi")
__CUTOCL_UNARY(cospi, double, "cospi")
#endif

__CUTOCL_INTEGER_OVERLOAD(rsqrt)
__CUTOCL_INTEGER_OVERLOAD(sinpi)
__CUTOCL_INTEGER_OVERLOAD(cospi)
__CUTOCL_HOST_FALLBACK float exp10(float x) { return exp10f(x); }
__CUTOCL_HOST_FALLBACK void sincos(float x, float *sine, float *cosine) {
  sincosf(x, sine, cosine);
}

namespace __cutocl {

__CUTOCL_ROW("cutocl_fast_sin", float fast_sin(float))
__CUTOCL_ROW("cutocl_fast_cos", float fast_cos(float))

inline __device__ void fast_sincos(float x, float *sine, float *cosine) {
  *sine = fast_sin(x);
  *cosine = fast_cos(x);
}

template <class T> __host__ __device__ void sincospi(T x, T *sine, T *cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}

template <class T> __host__ __device__ T rcbrt(T x) { return 1 / cbrt(x); }

// The Euclidean length is `scaled` times 2 to the `exponent`, which keeps the squares in range.
template <class T> struct Length {
  T scaled;
  int exponent;
};

template <class T> __device__ Length<T> length(int count, const T *parts) {
  T largest = 0;
  for (int i = 0; i < count; ++i)
    largest = fmax(largest, fabs(parts[i]));
  if (isinf(largest))
    return Length<T>{largest, 0};
  const int exponent = largest == 0 ? 0 : ilogb(largest);
  T sum = 0;
  for (int i = 0; i < count; ++i) {
    const T part = ldexp(parts[i], -exponent);
    sum = fma(part, part, sum);
  }
  return Length<T>{sqrt(sum), exponent};
}

template <class T> __device__ T norm(int count, const T *parts) {
  const Length<T> result = length(count, parts);
  return ldexp(result.scaled, result.exponent);
}

template <class T> __device__ T rnorm(int count, const T *parts) {
  const Length<T> result = length(count, parts);
  return ldexp(1 / result.scaled, -result.exponent);
}

}  // namespace __cutocl

#ifdef __CUTOCL_TRANSLATOR__
#ifdef __USE_FAST_MATH__
__CUTOCL_FORWARD void sincosf(float x, float *s, float *c) { __cutocl::fast_sincos(x, s, c); }
#else
__CUTOCL_FORWARD void sincosf(float x, float *s, float *c) { *s = __cutocl::cl::sincos(x, c); }
#endif
__CUTOCL_FORWARD void sincos(float x, float *s, float *c) { sincosf(x, s, c); }
__CUTOCL_FORWARD void sincos(double x, double *s, double *c) { *s = __cutocl::cl::sincos(x, c); }
#endif

#define __CUTOCL_SINCOSPI(name, T)                                                                 \
  __CUTOCL_EXPAND __CUTOCL_BOTH void name(T x, T *s, T *c) { __cutocl::sincospi(x, s, c); }

__CUTOCL_SINCOSPI(sincospif, float)
__CUTOCL_SINCOSPI(sincospi, float)
__CUTOCL_SINCOSPI(sincospi, double)
__CUTOCL_SPELLINGS(rcbrt)

#define __CUTOCL_NORM_OF(name, reduce, T, parameters, ...)                                         \
  inline __device__ T name parameters {                                                            \
    const T parts[] = {__VA_ARGS__};                                                               \
    return __cutocl::reduce((int)(sizeof parts / sizeof(T)), parts);                               \
  }

#define __CUTOCL_NORMS(T, f)                                                                       \
  __CUTOCL_FORWARD T norm##f(int count, const T *parts) { return __cutocl::norm(count, parts); }   \
  __CUTOCL_FORWARD T rnorm##f(int count, const T *parts) { return __cutocl::rnorm(count, parts); } \
  __CUTOCL_NORM_OF(rhypot##f, rnorm, T, (T x, T y), x, y)                                          \
  __CUTOCL_NORM_OF(norm3d##f, norm, T, (T x, T y, T z), x, y, z)                                   \
  __CUTOCL_NORM_OF(rnorm3d##f, rnorm, T, (T x, T y, T z), x, y, z)                                 \
  __CUTOCL_NORM_OF(norm4d##f, norm, T, (T x, T y, T z, T w), x, y, z, w)                           \
  __CUTOCL_NORM_OF(rnorm4d##f, rnorm, T, (T x, T y, T z, T w), x, y, z, w)

__CUTOCL_NORMS(float, f)
__CUTOCL_NORMS(double, )

#ifdef __USE_FAST_MATH__
__CUTOCL_ROW("cutocl_fast_divide", float fdividef(float, float))
#else
__CUTOCL_FORWARD float fdividef(float x, float y) { return x / y; }
#endif
__CUTOCL_FORWARD double fdivide(double x, double y) { return x / y; }

// Mixed arguments are compared in the type that C would convert both to.

#define __CUTOCL_MIXED_EXTREMUM(name, T, Narrower)                                                 \
  __CUTOCL_EXPAND __CUTOCL_BOTH T name(T a, Narrower b) { return name(a, (T)b); }                  \
  __CUTOCL_EXPAND __CUTOCL_BOTH T name(Narrower a, T b) { return name((T)a, b); }

#define __CUTOCL_EXTREMUM(name, opencl, T, value)                                                  \
  __CUTOCL_BUILTIN(opencl) __CUTOCL_BOTH T name(T a, T b) { return value; }

#define __CUTOCL_INTEGER_EXTREMA(name, T, value)                                                   \
  __CUTOCL_EXTREMUM(name, #name, T, value)                                                         \
  __CUTOCL_EXTREMUM(name, #name, unsigned T, value)                                                \
  __CUTOCL_MIXED_EXTREMUM(name, unsigned T, T)

#define __CUTOCL_EXTREMA(name, value)                                                              \
  __CUTOCL_INTEGER_EXTREMA(name, int, value)                                                       \
  __CUTOCL_INTEGER_EXTREMA(name, long, value)                                                      \
  __CUTOCL_INTEGER_EXTREMA(name, long long, value)                                                 \
  __CUTOCL_EXTREMUM(u##name, #name, unsigned int, value)                                           \
  __CUTOCL_EXTREMUM(ll##name, #name, long long, value)                                             \
  __CUTOCL_EXTREMUM(ull##name, #name, unsigned long long, value)                                   \
  __CUTOCL_EXTREMUM(name, "cutocl_f" #name "f", float, f##name##f(a, b))                           \
  __CUTOCL_EXTREMUM(name, "cutocl_f" #name, double, f##name(a, b))                                 \
  __CUTOCL_MIXED_EXTREMUM(name, double, float)

__CUTOCL_EXTREMA(min, a < b ? a : b)
__CUTOCL_EXTREMA(max, a > b ? a : b)
