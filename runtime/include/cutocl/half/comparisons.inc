// A 16-bit format's comparisons, minima and maxima; see format.inc.

#define __CUTOCL_PAIRWISE_1(name, scalar)                                                          \
  __CUTOCL_BOTH __Pair name(__Pair a) { return __CUTOCL_PAIR_OF(scalar(a.x), scalar(a.y)); }

#define __CUTOCL_PAIRWISE_2(name, scalar)                                                          \
  __CUTOCL_BOTH __Pair name(__Pair a, __Pair b) {                                                  \
    return __CUTOCL_PAIR_OF(scalar(a.x, b.x), scalar(a.y, b.y));                                   \
  }

// `test` compares the floats x and y.
#define __CUTOCL_RELATION(name, test)                                                              \
  __CUTOCL_BOTH bool __h##name(__Scalar a, __Scalar b) {                                           \
    const float x = __CUTOCL_TO_FLOAT(a), y = __CUTOCL_TO_FLOAT(b);                                \
    return test;                                                                                   \
  }                                                                                                \
  __CUTOCL_BOTH bool __hb##name##2(__Pair a, __Pair b) {                                           \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                             \
  }                                                                                                \
  __CUTOCL_BOTH unsigned __h##name##2_mask(__Pair a, __Pair b) {                                   \
    return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0);          \
  }                                                                                                \
  __CUTOCL_BOTH __Pair __h##name##2(__Pair a, __Pair b) {                                          \
    return __NAME(__floats2, 2_rn)(__h##name(a.x, b.x), __h##name(a.y, b.y));                      \
  }

__CUTOCL_RELATION(eq, x == y)
__CUTOCL_RELATION(ne, x<y || x> y)
__CUTOCL_RELATION(lt, x < y)
__CUTOCL_RELATION(le, x <= y)
__CUTOCL_RELATION(gt, x > y)
__CUTOCL_RELATION(ge, x >= y)

// These are also true if an operand is NaN.
__CUTOCL_RELATION(equ, !(x < y || x > y))
__CUTOCL_RELATION(neu, x != y)
__CUTOCL_RELATION(ltu, !(x >= y))
__CUTOCL_RELATION(leu, !(x > y))
__CUTOCL_RELATION(gtu, !(x <= y))
__CUTOCL_RELATION(geu, !(x < y))

#define __CUTOCL_INFINITY_BITS (0x7fff >> __FRACTION_BITS << __FRACTION_BITS)

__CUTOCL_BOTH bool __hisnan(__Scalar a) { return (a.__x & 0x7fff) > __CUTOCL_INFINITY_BITS; }
__CUTOCL_BOTH int __hisinf(__Scalar a) {
  return (a.__x & 0x7fff) != __CUTOCL_INFINITY_BITS ? 0 : a.__x >> 15 ? -1 : 1;
}
__CUTOCL_BOTH __Pair __hisnan2(__Pair a) { return __hneu2(a, a); }

#define __CUTOCL_SHORT_EXTREMUM(name)                                                              \
  __CUTOCL_BOTH __Scalar __h##name(__Scalar a, __Scalar b) {                                       \
    return __CUTOCL_FROM_FLOAT(__cutocl::name##_of(__CUTOCL_TO_FLOAT(a), __CUTOCL_TO_FLOAT(b)));   \
  }                                                                                                \
  __CUTOCL_BOTH __Scalar __h##name##_nan(__Scalar a, __Scalar b) {                                 \
    return __hisnan(a) || __hisnan(b) ? __CUTOCL_FROM_BITS(0x7fff) : __h##name(a, b);              \
  }                                                                                                \
  __CUTOCL_PAIRWISE_2(__h##name##2, __h##name)                                                     \
  __CUTOCL_PAIRWISE_2(__h##name##2_nan, __h##name##_nan)

__CUTOCL_SHORT_EXTREMUM(min)
__CUTOCL_SHORT_EXTREMUM(max)

#define __CUTOCL_COMPARISON_OPERATORS(T, prefix, suffix)                                           \
  __CUTOCL_THIN bool operator==(T a, T b) { return prefix##eq##suffix(a, b); }                     \
  __CUTOCL_THIN bool operator!=(T a, T b) { return prefix##neu##suffix(a, b); }                    \
  __CUTOCL_THIN bool operator<(T a, T b) { return prefix##lt##suffix(a, b); }                      \
  __CUTOCL_THIN bool operator<=(T a, T b) { return prefix##le##suffix(a, b); }                     \
  __CUTOCL_THIN bool operator>(T a, T b) { return prefix##gt##suffix(a, b); }                      \
  __CUTOCL_THIN bool operator>=(T a, T b) { return prefix##ge##suffix(a, b); }

#ifndef __NO_OPERATORS
__CUTOCL_COMPARISON_OPERATORS(__Scalar, __h, )
#endif
#ifndef __NO_PAIR_OPERATORS
__CUTOCL_COMPARISON_OPERATORS(__Pair, __hb, 2)
#endif
