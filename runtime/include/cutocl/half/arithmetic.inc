// A 16-bit format's arithmetic and operators; see format.inc. A float has more than twice their
// precision, so computing in float and rounding again gives the correctly rounded result.

// Only the forms with an empty `rounding` may be fused into a multiply-add.
#define __CUTOCL_OPERATION(name, op, rounding)                                                     \
  namespace __cutocl {                                                                             \
  namespace __Format {                                                                             \
  __CUTOCL_BUILTIN("cutocl_" __FORMAT_NAME "_" #name #rounding)                                    \
  __CUTOCL_BOTH unsigned short name##rounding(unsigned short a, unsigned short b) {                \
    return narrow(widen(a) op widen(b));                                                           \
  }                                                                                                \
  __CUTOCL_BUILTIN("cutocl_" __FORMAT_NAME "2_" #name #rounding)                                   \
  __CUTOCL_BOTH unsigned name##2##rounding(unsigned a, unsigned b) {                               \
    return name##rounding(a, b) | (unsigned)name##rounding(a >> 16, b >> 16) << 16;                \
  }                                                                                                \
  }                                                                                                \
  }                                                                                                \
  __CUTOCL_BOTH __Scalar __h##name##rounding(__Scalar a, __Scalar b) {                             \
    return __CUTOCL_FROM_BITS(__cutocl::__Format::name##rounding(a.__x, b.__x));                   \
  }                                                                                                \
  __CUTOCL_BOTH __Pair __h##name##2##rounding(__Pair a, __Pair b) {                                \
    return __cutocl::__Format::unpack(__cutocl::__Format::name##2##rounding(                       \
        __cutocl::__Format::pack(a), __cutocl::__Format::pack(b)));                                \
  }

__CUTOCL_OPERATION(add, +, )
__CUTOCL_OPERATION(sub, -, )
__CUTOCL_OPERATION(mul, *, )
__CUTOCL_OPERATION(add, +, _rn)
__CUTOCL_OPERATION(sub, -, _rn)
__CUTOCL_OPERATION(mul, *, _rn)

__CUTOCL_BOTH __Scalar __hdiv(__Scalar a, __Scalar b) {
  return __CUTOCL_FROM_FLOAT(__CUTOCL_TO_FLOAT(a) / __CUTOCL_TO_FLOAT(b));
}
__CUTOCL_PAIRWISE_2(__h2div, __hdiv)

__CUTOCL_BOTH __Scalar __hneg(__Scalar a) { return __CUTOCL_FROM_BITS(a.__x ^ 0x8000); }
__CUTOCL_BOTH __Scalar __habs(__Scalar a) { return __CUTOCL_FROM_BITS(a.__x & 0x7fff); }
__CUTOCL_PAIRWISE_1(__hneg2, __hneg)
__CUTOCL_PAIRWISE_1(__habs2, __habs)

namespace __cutocl {

// To [0, 1], with NaN as 0.
__CUTOCL_BOTH __Scalar saturate(__Scalar a) {
  return __hmin(__hmax(a, __CUTOCL_FROM_BITS(0)), __CUTOCL_FROM_FLOAT(1));
}
__CUTOCL_PAIRWISE_1(saturate, saturate)

}  // namespace __cutocl

#define __CUTOCL_SATURATED(name, T)                                                                \
  __CUTOCL_THIN T name##_sat(T a, T b) { return __cutocl::saturate(name(a, b)); }

__CUTOCL_SATURATED(__hadd, __Scalar)
__CUTOCL_SATURATED(__hsub, __Scalar)
__CUTOCL_SATURATED(__hmul, __Scalar)
__CUTOCL_SATURATED(__hadd2, __Pair)
__CUTOCL_SATURATED(__hsub2, __Pair)
__CUTOCL_SATURATED(__hmul2, __Pair)

#define __CUTOCL_OPERATOR(T, op, function)                                                         \
  __CUTOCL_THIN T operator op(T a, T b) { return function(a, b); }                                 \
  __CUTOCL_BOTH T &operator op##=(T & a, T b) { return a = function(a, b); }

#define __CUTOCL_STEP_OPERATORS(T, op, function, one)                                              \
  __CUTOCL_BOTH T &operator op(T & a) { return a = function(a, one); }                             \
  __CUTOCL_BOTH T operator op(T &a, int) {                                                         \
    const T before = a;                                                                            \
    a = function(a, one);                                                                          \
    return before;                                                                                 \
  }

#define __CUTOCL_OPERATORS(T, count, one)                                                          \
  __CUTOCL_OPERATOR(T, +, __hadd##count)                                                           \
  __CUTOCL_OPERATOR(T, -, __hsub##count)                                                           \
  __CUTOCL_OPERATOR(T, *, __hmul##count)                                                           \
  __CUTOCL_OPERATOR(T, /, __h##count##div)                                                         \
  __CUTOCL_STEP_OPERATORS(T, ++, __hadd##count, one)                                               \
  __CUTOCL_STEP_OPERATORS(T, --, __hsub##count, one)                                               \
  __CUTOCL_THIN T operator+(T a) { return a; }                                                     \
  __CUTOCL_THIN T operator-(T a) { return __hneg##count(a); }

#ifndef __NO_OPERATORS
__CUTOCL_OPERATORS(__Scalar, , __CUTOCL_FROM_FLOAT(1))
#endif
#ifndef __NO_PAIR_OPERATORS
__CUTOCL_OPERATORS(__Pair, 2, __NAME(__float2, 2_rn)(1))
#endif
