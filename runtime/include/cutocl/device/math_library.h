// The C math library on the device, with the overloads that C++ adds.
//
// These declarations precede <cmath>. Clang then keeps the library's own overloads for the host,
// and std::sin(float) is our row; the library's templates serve integer and mixed arguments.
#pragma once

#include "opencl.h"

#ifdef __USE_FAST_MATH__
#define __CUTOCL_FAST(name) "cutocl_fast_" name
#else
#define __CUTOCL_FAST(name) name
#endif

#ifdef __CUTOCL_TRANSLATOR__

namespace __cutocl {
__CUTOCL_GENERIC_ROW("cutocl_whole_to_long_{type0}", long whole_to_long(T))
}

#define __CUTOCL_EXPORT(name)                                                                      \
  namespace std {                                                                                  \
  using ::name;                                                                                    \
  }

// `form` is a macro that declares one function from a name, a real type and the rest.
#define __CUTOCL_FAMILY(form, name, ...)                                                           \
  form(name##f, float, __VA_ARGS__) form(name, float, __VA_ARGS__) form(name, double, __VA_ARGS__) \
      __CUTOCL_EXPORT(name)

#define __CUTOCL_UNARY(name, T, opencl) __CUTOCL_ROW(opencl, T name(T))
#define __CUTOCL_BINARY(name, T, opencl) __CUTOCL_ROW(opencl, T name(T, T))
#define __CUTOCL_TERNARY(name, T, opencl) __CUTOCL_ROW(opencl, T name(T, T, T))
#define __CUTOCL_SCALE(name, T, opencl) __CUTOCL_ROW(opencl, T name(T, int))
#define __CUTOCL_FREXP(name, T, opencl) __CUTOCL_ROW(opencl, T name(T, int *))
#define __CUTOCL_MODF(name, T, opencl) __CUTOCL_ROW(opencl, T name(T, T *))
#define __CUTOCL_REMQUO(name, T, opencl) __CUTOCL_ROW(opencl, T name(T, T, int *))
#define __CUTOCL_LRINT(name, T, Integer)                                                           \
  __CUTOCL_FORWARD Integer name(T x) { return __cutocl::whole_to_long(rint(x)); }
#define __CUTOCL_LROUND(name, T, Integer)                                                          \
  __CUTOCL_FORWARD Integer name(T x) { return __cutocl::whole_to_long(round(x)); }
#define __CUTOCL_SCALBLN(name, T, Integer)                                                         \
  __CUTOCL_FORWARD T name(T x, Integer n) { return ldexp(x, __cutocl::cl::saturate<int>(n)); }
#define __CUTOCL_ILOGB(name, T, ...) __CUTOCL_ROW("cutocl_ilogb_{type0}", int name(T))

#define __CUTOCL_SAME_NAME(form, name) __CUTOCL_FAMILY(form, name, #name)

// runtime/device has it under C's names.
#define __CUTOCL_OURS(form, name)                                                                  \
  form(name##f, float, "cutocl_" #name "f") form(name, float, "cutocl_" #name "f")                 \
      form(name, double, "cutocl_" #name) __CUTOCL_EXPORT(name)

// The library's template would hide from the translator that fmax(x, 0.0) needs no double.
#define __CUTOCL_MIXED(name)                                                                       \
  __CUTOCL_FORWARD double name(float a, double b) { return name((double)a, b); }                   \
  __CUTOCL_FORWARD double name(double a, float b) { return name(a, (double)b); }                   \
  __CUTOCL_EXPORT(name)

// --use_fast_math changes the float forms alone.
#define __CUTOCL_MAY_BE_FAST(form, name)                                                           \
  form(name##f, float, __CUTOCL_FAST(#name)) form(name, float, __CUTOCL_FAST(#name))               \
      form(name, double, #name) __CUTOCL_EXPORT(name)

#define __CUTOCL_TEST(name)                                                                        \
  __CUTOCL_ROW(#name, bool name(float))                                                            \
  __CUTOCL_ROW(#name, bool name(double))                                                           \
  __CUTOCL_EXPORT(name)

#define __CUTOCL_COMPARISON(name)                                                                  \
  __CUTOCL_ROW(#name, bool name(float, float))                                                     \
  __CUTOCL_ROW(#name, bool name(double, double))                                                   \
  __CUTOCL_EXPORT(name)

__CUTOCL_MAY_BE_FAST(__CUTOCL_UNARY, cos)
__CUTOCL_MAY_BE_FAST(__CUTOCL_UNARY, exp)
__CUTOCL_UNARY(exp10f, float, __CUTOCL_FAST("exp10"))
__CUTOCL_UNARY(exp10, float, __CUTOCL_FAST("exp10"))
__CUTOCL_UNARY(exp10, double, "exp10")
__CUTOCL_MAY_BE_FAST(__CUTOCL_UNARY, log)
__CUTOCL_MAY_BE_FAST(__CUTOCL_UNARY, log10)
__CUTOCL_MAY_BE_FAST(__CUTOCL_UNARY, log2)
__CUTOCL_MAY_BE_FAST(__CUTOCL_UNARY, sin)
__CUTOCL_MAY_BE_FAST(__CUTOCL_UNARY, tan)
__CUTOCL_MAY_BE_FAST(__CUTOCL_UNARY, tanh)
__CUTOCL_MAY_BE_FAST(__CUTOCL_BINARY, pow)

__CUTOCL_SAME_NAME(__CUTOCL_UNARY, acos)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, acosh)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, asin)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, asinh)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, atan)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, atanh)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, cbrt)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, ceil)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, cosh)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, erf)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, erfc)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, exp2)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, expm1)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, fabs)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, floor)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, lgamma)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, log1p)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, logb)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, rint)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, round)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, sinh)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, sqrt)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, tgamma)
__CUTOCL_SAME_NAME(__CUTOCL_UNARY, trunc)
__CUTOCL_SAME_NAME(__CUTOCL_BINARY, atan2)
__CUTOCL_SAME_NAME(__CUTOCL_BINARY, copysign)
__CUTOCL_SAME_NAME(__CUTOCL_BINARY, fdim)
__CUTOCL_SAME_NAME(__CUTOCL_BINARY, fmod)
__CUTOCL_SAME_NAME(__CUTOCL_BINARY, hypot)
__CUTOCL_SAME_NAME(__CUTOCL_BINARY, nextafter)
__CUTOCL_SAME_NAME(__CUTOCL_BINARY, remainder)
__CUTOCL_SAME_NAME(__CUTOCL_TERNARY, fma)
__CUTOCL_SAME_NAME(__CUTOCL_SCALE, ldexp)
__CUTOCL_SAME_NAME(__CUTOCL_FREXP, frexp)
__CUTOCL_SAME_NAME(__CUTOCL_MODF, modf)
__CUTOCL_SAME_NAME(__CUTOCL_REMQUO, remquo)
__CUTOCL_SAME_NAME(__CUTOCL_ILOGB, ilogb)

__CUTOCL_OURS(__CUTOCL_BINARY, fmax)
__CUTOCL_OURS(__CUTOCL_BINARY, fmin)
__CUTOCL_MIXED(fmax)
__CUTOCL_MIXED(fmin)
__CUTOCL_FAMILY(__CUTOCL_UNARY, nearbyint, "rint")
__CUTOCL_FAMILY(__CUTOCL_SCALE, scalbn, "ldexp")
__CUTOCL_FAMILY(__CUTOCL_SCALBLN, scalbln, long)
__CUTOCL_FAMILY(__CUTOCL_LRINT, lrint, long)
__CUTOCL_FAMILY(__CUTOCL_LRINT, llrint, long long)
__CUTOCL_FAMILY(__CUTOCL_LROUND, lround, long)
__CUTOCL_FAMILY(__CUTOCL_LROUND, llround, long long)

__CUTOCL_TEST(isfinite)
__CUTOCL_TEST(isinf)
__CUTOCL_TEST(isnan)
__CUTOCL_TEST(isnormal)
__CUTOCL_TEST(signbit)
__CUTOCL_COMPARISON(isgreater)
__CUTOCL_COMPARISON(isgreaterequal)
__CUTOCL_COMPARISON(isless)
__CUTOCL_COMPARISON(islessequal)
__CUTOCL_COMPARISON(islessgreater)
__CUTOCL_COMPARISON(isunordered)

__CUTOCL_ROW("isfinite", int finitef(float))
__CUTOCL_ROW("isfinite", int finite(double))
__CUTOCL_ROW("isinf", int isinff(float))
__CUTOCL_ROW("isnan", int isnanf(float))

#define __CUTOCL_CLASSIFIER(name, opencl)                                                          \
  __CUTOCL_ROW(opencl, int name##f(float)) __CUTOCL_ROW(opencl, int name(double))

__CUTOCL_CLASSIFIER(__finite, "isfinite")
__CUTOCL_CLASSIFIER(__isinf, "isinf")
__CUTOCL_CLASSIFIER(__isnan, "isnan")
__CUTOCL_CLASSIFIER(__signbit, "signbit")

__CUTOCL_FORWARD float nanf(const char *) { return __cutocl::cl::as<float>(0x7fc00000); }
__CUTOCL_FORWARD double nan(const char *) { return __cutocl::cl::as<double>(0x7ff8000000000000); }

#define __CUTOCL_ABS(name, T)                                                                      \
  __CUTOCL_FORWARD T name(T x) { return (T)__cutocl::cl::magnitude<unsigned T>(x); }

__CUTOCL_ABS(abs, int)
__CUTOCL_ABS(abs, long)
__CUTOCL_ABS(abs, long long)
__CUTOCL_ABS(labs, long)
__CUTOCL_ABS(llabs, long long)
__CUTOCL_UNARY(abs, float, "fabs")
__CUTOCL_UNARY(abs, double, "fabs")
__CUTOCL_EXPORT(abs)

#endif
