// Stands before a module's source on a driver whose fma of doubles rounds twice. Its sine counts on
// that to take whole turns from an angle, so here that is done with integers, as for software doubles.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// 2 / pi, from its whole part on.
__constant ulong cutocl_quarters_in_radian[] = {
    0x0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x6492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};

static ulong cutocl_quarters_from(int bit) {
  return cutocl_quarters_in_radian[bit / 64] << bit % 64 |
         cutocl_quarters_in_radian[bit / 64 + 1] >> 1 >> (63 - bit % 64);
}

// What is left of x beside the nearest number of right angles, which is given modulo 4.
static double cutocl_reduce_angle(double x, uint *quarters) {
  *quarters = 0;
  if (!isfinite(x) || fabs(x) < M_PI_4)
    return x;
  const ulong digits = (as_ulong(x) << 11 | 1ul << 63) >> 11;
  const int bit = (int)(as_ulong(x) >> 52 & 2047) - 1013;
  const ulong middle = cutocl_quarters_from(bit + 64);
  const ulong carried = mul_hi(digits, cutocl_quarters_from(bit + 128));
  ulong low = digits * middle + carried;
  ulong high = digits * cutocl_quarters_from(bit) + mul_hi(digits, middle) + (low < carried);
  const bool is_past_half = high >> 61 & 1;
  *quarters = ((uint)(high >> 62) + is_past_half) * (x < 0 ? 3 : 1);
  high = (is_past_half ? ~high : high) & ((1ul << 61) - 1);
  low = is_past_half ? ~low : low;
  const int zeros = min((int)clz(high), 63);
  const ulong part = high << zeros | low >> (64 - zeros), quarter_of_pi = 0xc90fdaa22168c235;
  const double rest = ldexp((double)mul_hi(part, quarter_of_pi), -61 - zeros);
  return is_past_half != (x < 0) ? -rest : rest;
}

static double cutocl_sine_turned_by(double x, uint more) {
  uint quarters;
  const double rest = cutocl_reduce_angle(x, &quarters);
  quarters += more;
  const double sine = quarters & 1 ? cos(rest) : copysign(sin(rest), rest);  // also of -0
  return quarters & 2 ? -sine : sine;
}

static double cutocl_tangent(double x) {
  uint quarters;
  const double tangent = tan(cutocl_reduce_angle(x, &quarters));
  return quarters & 1 ? -1 / tangent : tangent;
}

#define CUTOCL_REDUCED(T, name) static T __attribute__((overloadable)) cutocl_reduced_##name
#define CUTOCL_SINCOS(T, space)                        \
  CUTOCL_REDUCED(T, sincos)(T x, space T *cosine) {    \
    *cosine = cutocl_reduced_cos(x);                   \
    return cutocl_reduced_sin(x);                      \
  }
#ifdef __opencl_c_generic_address_space
#define CUTOCL_ALL_SINCOS(T) CUTOCL_SINCOS(T, __generic)
#else
#define CUTOCL_ALL_SINCOS(T) \
  CUTOCL_SINCOS(T, __private) CUTOCL_SINCOS(T, __local) CUTOCL_SINCOS(T, __global)
#endif
#define CUTOCL_ANGLES(T, sine, cosine, tangent)        \
  CUTOCL_REDUCED(T, sin)(T x) { return sine; }         \
  CUTOCL_REDUCED(T, cos)(T x) { return cosine; }       \
  CUTOCL_REDUCED(T, tan)(T x) { return tangent; }      \
  CUTOCL_ALL_SINCOS(T)
CUTOCL_ANGLES(double, cutocl_sine_turned_by(x, 0), cutocl_sine_turned_by(x, 1), cutocl_tangent(x))
// Only an edited port has vectors of angles.
#define CUTOCL_KEPT(T) CUTOCL_ANGLES(T, sin(x), cos(x), tan(x))
#define CUTOCL_KEPT_VECTORS(T) \
  CUTOCL_KEPT(T##2) CUTOCL_KEPT(T##3) CUTOCL_KEPT(T##4) CUTOCL_KEPT(T##8) CUTOCL_KEPT(T##16)
CUTOCL_KEPT(float) CUTOCL_KEPT_VECTORS(float) CUTOCL_KEPT_VECTORS(double)

#undef sin
#undef cos
#undef tan
#undef sincos
#define sin cutocl_reduced_sin
#define cos cutocl_reduced_cos
#define tan cutocl_reduced_tan
#define sincos cutocl_reduced_sincos
#endif
#line 1
