// A 16-bit format's conversion functions, and those that take pairs apart; see format.inc.

__CUTOCL_BOTH __Scalar __NAME(__ushort_as_, )(unsigned short bits) {
  __Scalar result;
  result.__x = bits;
  return result;
}

#define __CUTOCL_FROM_BITS __NAME(__ushort_as_, )
#define __CUTOCL_FROM_FLOAT __NAME(__float2, )
#define __CUTOCL_TO_FLOAT __NAME(__, 2float)

__CUTOCL_THIN __Scalar __NAME(__short_as_, )(short bits) { return __CUTOCL_FROM_BITS(bits); }
__CUTOCL_THIN unsigned short __NAME(__, _as_ushort)(__Scalar a) { return a.__x; }
__CUTOCL_THIN short __NAME(__, _as_short)(__Scalar a) { return a.__x; }

__CUTOCL_THIN float __CUTOCL_TO_FLOAT(__Scalar a) { return __cutocl::__Format::widen(a.__x); }
__CUTOCL_THIN __Scalar __CUTOCL_FROM_FLOAT(float x) {
  return __CUTOCL_FROM_BITS(__cutocl::__Format::narrow(x));
}
__CUTOCL_THIN __Scalar __NAME(__float2, _rn)(float x) { return __CUTOCL_FROM_FLOAT(x); }
__CUTOCL_THIN __Scalar __NAME(__double2, )(double x) {
  return __CUTOCL_FROM_FLOAT(__cutocl::round_to_odd(x));
}

#define __CUTOCL_DIRECTED_FROM_FLOAT(mode, direction)                                              \
  __CUTOCL_THIN __Scalar __NAME(__float2, mode)(float x) {                                         \
    return __CUTOCL_FROM_BITS(__cutocl::round_to_short_float(x, __FRACTION_BITS, direction));      \
  }

__CUTOCL_DIRECTED_FROM_FLOAT(_rz, 'z')
__CUTOCL_DIRECTED_FROM_FLOAT(_ru, 'u')
__CUTOCL_DIRECTED_FROM_FLOAT(_rd, 'd')

#define __CUTOCL_INTEGER_CONVERSION(name, T, mode, round)                                          \
  __CUTOCL_THIN __Scalar __NAME(__##name##2, mode)(T x) {                                          \
    return __NAME(__float2, mode)(__cutocl::round_to_odd(x));                                      \
  }                                                                                                \
  __CUTOCL_THIN T __NAME(__, 2##name##mode)(__Scalar a) {                                          \
    return __cutocl::saturate_whole<T>(round(__CUTOCL_TO_FLOAT(a)));                               \
  }

#define __CUTOCL_INTEGER_CONVERSIONS(name, T)                                                      \
  __CUTOCL_INTEGER_CONVERSION(name, T, _rn, rintf)                                                 \
  __CUTOCL_INTEGER_CONVERSION(name, T, _rz, truncf)                                                \
  __CUTOCL_INTEGER_CONVERSION(name, T, _ru, ceilf)                                                 \
  __CUTOCL_INTEGER_CONVERSION(name, T, _rd, floorf)

__CUTOCL_INTEGER_CONVERSIONS(short, short)
__CUTOCL_INTEGER_CONVERSIONS(ushort, unsigned short)
__CUTOCL_INTEGER_CONVERSIONS(int, int)
__CUTOCL_INTEGER_CONVERSIONS(uint, unsigned)
__CUTOCL_INTEGER_CONVERSIONS(ll, long long)
__CUTOCL_INTEGER_CONVERSIONS(ull, unsigned long long)

__CUTOCL_THIN signed char __NAME(__, 2char_rz)(__Scalar a) {
  return __cutocl::saturate_whole<signed char>(__CUTOCL_TO_FLOAT(a));
}
__CUTOCL_THIN unsigned char __NAME(__, 2uchar_rz)(__Scalar a) {
  return __cutocl::saturate_whole<unsigned char>(__CUTOCL_TO_FLOAT(a));
}

#define __CUTOCL_PAIR_OF __NAME(make_, 2)

__CUTOCL_BOTH __Pair __CUTOCL_PAIR_OF(__Scalar low, __Scalar high) {
  __Pair result;
  result.x = low;
  result.y = high;
  return result;
}

__CUTOCL_THIN __Pair __NAME(__halves2, 2)(__Scalar a, __Scalar b) { return __CUTOCL_PAIR_OF(a, b); }
__CUTOCL_THIN __Pair __NAME(__lows2, 2)(__Pair a, __Pair b) { return __CUTOCL_PAIR_OF(a.x, b.x); }
__CUTOCL_THIN __Pair __NAME(__highs2, 2)(__Pair a, __Pair b) { return __CUTOCL_PAIR_OF(a.y, b.y); }
__CUTOCL_BOTH __Pair __NAME(__low2, 2)(__Pair a) { return __CUTOCL_PAIR_OF(a.x, a.x); }
__CUTOCL_BOTH __Pair __NAME(__high2, 2)(__Pair a) { return __CUTOCL_PAIR_OF(a.y, a.y); }
__CUTOCL_BOTH __Pair __lowhigh2highlow(__Pair a) { return __CUTOCL_PAIR_OF(a.y, a.x); }
__CUTOCL_THIN __Scalar __NAME(__low2, )(__Pair a) { return a.x; }
__CUTOCL_THIN __Scalar __NAME(__high2, )(__Pair a) { return a.y; }
__CUTOCL_THIN float __low2float(__Pair a) { return __CUTOCL_TO_FLOAT(a.x); }
__CUTOCL_THIN float __high2float(__Pair a) { return __CUTOCL_TO_FLOAT(a.y); }

// __half2half2 holds the format's name twice; this form expands its arguments before pasting.
#define __CUTOCL_NAME_OF(before, after) __NAME(before, after)
__CUTOCL_BOTH __Pair __CUTOCL_NAME_OF(__NAME(__, 2), 2)(__Scalar a) {
  return __CUTOCL_PAIR_OF(a, a);
}

__CUTOCL_THIN __Pair __NAME(__floats2, 2_rn)(float low, float high) {
  return __cutocl::__Format::unpack(__cutocl::__Format::narrow_pair(low, high));
}
__CUTOCL_BOTH __Pair __NAME(__float2, 2_rn)(float x) { return __NAME(__floats2, 2_rn)(x, x); }
__CUTOCL_BOTH __Pair __NAME(__float22, 2_rn)(float2 v) { return __NAME(__floats2, 2_rn)(v.x, v.y); }
__CUTOCL_BOTH float2 __NAME(__, 22float2)(__Pair a) {
  return make_float2(__low2float(a), __high2float(a));
}
