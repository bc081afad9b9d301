// Replaces the elementary functions that the driver gets wrong at the ends of their range.

// Its powers for floats are zero where they should be subnormal.
#define CUTOCL_POWER(name, least, factor)                                                          \
  CUTOCL_OVERLOAD(float, name)(float x) {                                                          \
    return name(x < least ? x + 32 : x) * (x < least ? factor : 1);                                \
  }                                                                                                \
  CUTOCL_IF_DOUBLES(CUTOCL_KEEP_UNARY(double, name)) CUTOCL_KEEP_VECTORS(CUTOCL_KEEP_UNARY, name)
CUTOCL_POWER(exp, -87, 1.26641655e-14f)
CUTOCL_POWER(exp2, -125, 0x1p-32f)

#define exp cutocl_own_exp
#define exp2 cutocl_own_exp2

#ifdef cl_khr_fp64
// These lose the sign of a zero.
#define CUTOCL_ODD(name)                                                                           \
  CUTOCL_OVERLOAD(double, name)(double x) { return copysign(name(x), x); }                         \
  CUTOCL_KEEP_OTHERS(CUTOCL_KEEP_UNARY, float, name)
CUTOCL_ODD(atan) CUTOCL_ODD(erf) CUTOCL_ODD(expm1)

// It counts on an exact fma to take whole turns from an angle. This gives what is left of x beside
// the nearest number of right angles, and that number modulo 4.
static double cutocl_own_reduce_angle(double x, uint *quarters) {
  // The first product is exact, and the second's error is far below a rest that passes the test.
  const double count = floor(x * M_2_PI + 0.5);
  const double rest = x - count * 0x1.921fb544p0 - count * 0x1.0b4611a626331p-34;
  if (fabs(count) < 0x1p20 && fabs(rest) > fabs(count) * 0x1p-28) {
    *quarters = (int)count;
    return rest;
  }
  const cutocl_own_angle angle = cutocl_own_angle_of_radians(as_ulong(x));
  *quarters = x < 0 ? -angle.quarters : angle.quarters;
  return as_double(cutocl_own_soft_periodic_result(as_ulong(x), true, angle.rest));
}

static double cutocl_own_turned_sine(double rest, uint quarters) {
  const double sine = quarters & 1 ? cos(rest) : copysign(sin(rest), rest);
  return quarters & 2 ? -sine : sine;
}

#define CUTOCL_PERIODIC(name, result)                                                              \
  CUTOCL_OVERLOAD(double, name)(double x) {                                                        \
    uint quarters;                                                                                 \
    const double rest = cutocl_own_reduce_angle(x, &quarters);                                     \
    return result;                                                                                 \
  }                                                                                                \
  CUTOCL_KEEP_OTHERS(CUTOCL_KEEP_UNARY, float, name)
CUTOCL_PERIODIC(sin, cutocl_own_turned_sine(rest, quarters))
CUTOCL_PERIODIC(cos, cutocl_own_turned_sine(rest, quarters + 1))
CUTOCL_PERIODIC(tan, quarters & 1 ? -1 / tan(rest) : copysign(tan(rest), rest))

#define CUTOCL_KEEP_SINCOS(T, space)                                                               \
  CUTOCL_OVERLOAD(T, sincos)(T x, space T *cosine) { return sincos(x, cosine); }
#define CUTOCL_ALL_SINCOS(space)                                                                   \
  CUTOCL_OVERLOAD(double, sincos)(double x, space double *cosine) {                                \
    *cosine = cutocl_own_cos(x);                                                                   \
    return cutocl_own_sin(x);                                                                      \
  }                                                                                                \
  CUTOCL_KEEP_OTHERS(CUTOCL_KEEP_SINCOS, float, space)
CUTOCL_ALL_SINCOS(__private) CUTOCL_ALL_SINCOS(__local) CUTOCL_ALL_SINCOS(__global)

#define atan cutocl_own_atan
#define erf cutocl_own_erf
#define expm1 cutocl_own_expm1
#define sin cutocl_own_sin
#define cos cutocl_own_cos
#define tan cutocl_own_tan
#define sincos cutocl_own_sincos
#endif
