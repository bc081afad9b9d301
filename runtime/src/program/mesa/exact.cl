// Replaces the functions whose results are exact, or rounded once. For floats, the driver's take
// subnormal numbers for zero, which its arithmetic does not. For doubles, its fma rounds twice, and
// it takes every number from 2^24 on for whole.

#define CUTOCL_WITH_INTS(keep, T, name)                                                            \
  keep(T##2, int2, name) keep(T##3, int3, name) keep(T##4, int4, name) keep(T##8, int8, name)      \
      keep(T##16, int16, name)
#define CUTOCL_KEEP_WITH_INTS(keep, name)                                                          \
  CUTOCL_WITH_INTS(keep, float, name) CUTOCL_IF_DOUBLES(CUTOCL_WITH_INTS(keep, double, name))

#define CUTOCL_WIDE cutocl_own_soft_from_float
#define CUTOCL_NARROW(x) cutocl_own_soft_convert_float(x, 'n')

static bool cutocl_own_is_subnormal(float x) { return (as_uint(x) << 1) - 1 < 0x00ffffff; }

static cutocl_own_real cutocl_own_open_float(float x) {
  return cutocl_own_real_decode(as_uint(x) & INT_MAX, as_int(x) < 0, 23, 127);
}

static float cutocl_own_subnormal_fma(float x, float y, float z) {
  if (!isfinite(x) || !isfinite(y) || x == 0 || y == 0)
    return x * y + z;
  const cutocl_own_real a = cutocl_own_open_float(x), b = cutocl_own_open_float(y);
  const cutocl_own_real sum = cutocl_own_real_sum(
      cutocl_own_real_make((a.digits >> 32) * (b.digits >> 32), a.exponent + b.exponent - 62,
                           a.is_negative != b.is_negative),
      cutocl_own_open_float(z));
  const uint sign = (uint)(sum.is_negative && sum.digits != 0) << 31;
  return isfinite(z) ? as_float(sign | (uint)cutocl_own_real_encode(sum, 23, 127, 'n')) : z;
}

// For floats the driver's functions are several times as fast, so they serve wherever they can.
CUTOCL_OVERLOAD(float, fma)(float x, float y, float z) {
  const bool has_product = x != 0 & y != 0;  // the driver's may give a zero the wrong sign
  const float sum = has_product ? fma(x, y, z) : x * y + z;
  if (cutocl_own_is_subnormal(x) | cutocl_own_is_subnormal(y) | cutocl_own_is_subnormal(z) |
      (fabs(sum) <= FLT_MIN & has_product))
    return cutocl_own_subnormal_fma(x, y, z);
  return sum;
}

CUTOCL_OVERLOAD(float, ldexp)(float x, int n) {
  if (abs(n) > 126)
    return CUTOCL_NARROW(cutocl_own_soft_ldexp(CUTOCL_WIDE(x), n));
  return x * as_float((n + 127) << 23);
}

CUTOCL_OVERLOAD(float, nextafter)(float x, float y) {
  if (!islessgreater(x, y))
    return isnan(x) ? x : y;
  return x == 0 ? copysign(as_float(1), y) : as_float(as_int(x) + ((x < y) == (x > 0) ? 1 : -1));
}

// No result is subnormal unless y is tiny or x is subnormal.
CUTOCL_OVERLOAD(float, fmod)(float x, float y) {
  if (fabs(y) < 0x1p-100f || cutocl_own_is_subnormal(x))
    return CUTOCL_NARROW(cutocl_own_soft_fmod(CUTOCL_WIDE(x), CUTOCL_WIDE(y)));
  return fmod(x, y);
}

CUTOCL_OVERLOAD(float, remainder)(float x, float y) {
  return CUTOCL_NARROW(cutocl_own_soft_remainder(CUTOCL_WIDE(x), CUTOCL_WIDE(y)));
}

#define CUTOCL_REMQUO(T, space, open, close)                                                       \
  CUTOCL_OVERLOAD(T, remquo)(T x, T y, space int *quotient) {                                      \
    int bits;                                                                                      \
    const ulong rest = cutocl_own_soft_remquo_SPACE(open(x), open(y), &bits);                      \
    *quotient = bits;                                                                              \
    return close(rest);                                                                            \
  }
#define CUTOCL_KEEP_REMQUO(T, I, space)                                                            \
  CUTOCL_OVERLOAD(T, remquo)(T x, T y, space I *quotient) { return remquo(x, y, quotient); }
#define CUTOCL_ALL_REMQUOS(space)                                                                  \
  CUTOCL_REMQUO(float, space, CUTOCL_WIDE, CUTOCL_NARROW)                                          \
  CUTOCL_IF_DOUBLES(CUTOCL_REMQUO(double, space, as_ulong, as_double))                             \
  CUTOCL_KEEP_WITH_INTS(CUTOCL_KEEP_REMQUO, space)
CUTOCL_ALL_REMQUOS(__private) CUTOCL_ALL_REMQUOS(__local) CUTOCL_ALL_REMQUOS(__global)

#ifdef cl_khr_fp64
CUTOCL_OVERLOAD(double, fma)(double x, double y, double z) {
  return as_double(cutocl_own_soft_fma(as_ulong(x), as_ulong(y), as_ulong(z), 'n'));
}

CUTOCL_OVERLOAD(double, ldexp)(double x, int n) {
  if (abs(n) > 1022)
    return as_double(cutocl_own_soft_ldexp(as_ulong(x), n));
  return x * as_double((long)(n + 1023) << 52);
}

CUTOCL_KEEP_BINARY(double, nextafter)

CUTOCL_OVERLOAD(double, fmod)(double x, double y) {
  return as_double(cutocl_own_soft_fmod(as_ulong(x), as_ulong(y)));
}

CUTOCL_OVERLOAD(double, remainder)(double x, double y) {
  return as_double(cutocl_own_soft_remainder(as_ulong(x), as_ulong(y)));
}

#define CUTOCL_TO_WHOLE(name)                                                                      \
  CUTOCL_OVERLOAD(double, name)(double x) {                                                        \
    return as_double(cutocl_own_soft_##name(as_ulong(x)));                                         \
  }                                                                                                \
  CUTOCL_KEEP_OTHERS(CUTOCL_KEEP_UNARY, float, name)
CUTOCL_TO_WHOLE(rint) CUTOCL_TO_WHOLE(round) CUTOCL_TO_WHOLE(trunc)

#define CUTOCL_KEEP_MODF(T, space)                                                                 \
  CUTOCL_OVERLOAD(T, modf)(T x, space T *whole) { return modf(x, whole); }
#define CUTOCL_ALL_MODFS(space)                                                                    \
  CUTOCL_OVERLOAD(double, modf)(double x, space double *whole) {                                   \
    const double part = *whole = cutocl_own_trunc(x);                                              \
    return copysign(isinf(x) ? 0 : x - part, x);                                                   \
  }                                                                                                \
  CUTOCL_KEEP_OTHERS(CUTOCL_KEEP_MODF, float, space)
CUTOCL_ALL_MODFS(__private) CUTOCL_ALL_MODFS(__local) CUTOCL_ALL_MODFS(__global)

#define CUTOCL_TO_NEAREST(T)                                                                       \
  CUTOCL_OVERLOAD(T, convert_##T##_sat_rte)(double x) {                                            \
    return convert_##T##_sat(cutocl_own_rint(x));                                                  \
  }                                                                                                \
  CUTOCL_KEEP_CONVERSIONS(T, convert_##T##_sat_rte)
CUTOCL_TO_NEAREST(int) CUTOCL_TO_NEAREST(uint) CUTOCL_TO_NEAREST(long) CUTOCL_TO_NEAREST(ulong)

#define rint cutocl_own_rint
#define round cutocl_own_round
#define trunc cutocl_own_trunc
#define modf cutocl_own_modf
#define convert_int_sat_rte cutocl_own_convert_int_sat_rte
#define convert_uint_sat_rte cutocl_own_convert_uint_sat_rte
#define convert_long_sat_rte cutocl_own_convert_long_sat_rte
#define convert_ulong_sat_rte cutocl_own_convert_ulong_sat_rte
#endif

#define CUTOCL_KEEP_FMA(T, name) CUTOCL_OVERLOAD(T, name)(T x, T y, T z) { return name(x, y, z); }
#define CUTOCL_KEEP_LDEXP(T, I, name) CUTOCL_OVERLOAD(T, name)(T x, I n) { return name(x, n); }
CUTOCL_KEEP_VECTORS(CUTOCL_KEEP_FMA, fma)
CUTOCL_KEEP_WITH_INTS(CUTOCL_KEEP_LDEXP, ldexp)
CUTOCL_KEEP_VECTORS(CUTOCL_KEEP_BINARY, nextafter)
CUTOCL_KEEP_VECTORS(CUTOCL_KEEP_BINARY, fmod)
CUTOCL_KEEP_VECTORS(CUTOCL_KEEP_BINARY, remainder)

#define fma cutocl_own_fma
#define ldexp cutocl_own_ldexp
#define nextafter cutocl_own_nextafter
#define fmod cutocl_own_fmod
#define remainder cutocl_own_remainder
#define remquo cutocl_own_remquo
