// The driver's pow for floats is off by over 5 ulp, and branches for each special case. This is
// within 2.5 ulp, and has no branch, so that calls overlap and parts of it leave loops.

// For x from 1 to 4, so with no scaling.
static float cutocl_rough_reciprocal(float x) {
#ifdef CUTOCL_NVIDIA
  __asm__("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return 1 / x;
#endif
}

// The logarithm to base 2, as the sum of two floats. With x = m 2^e and s = (m - 1) / (m + 1), it
// is e + (2 / ln 2) atanh s. The coefficients interpolate the terms of that from s^3 on, at four
// Chebyshev nodes of s^2.
static float2 cutocl_wide_log2(float x) {
  const float factor = 0x1.715476p+1f, factor_low = 0x1.4ae0c0p-25f;
  const int bits = x < FLT_MIN ? as_int(x * 0x1p24f) - (24 << 23) : as_int(x);
  const int exponent_bits = (bits - as_int(M_SQRT1_2_F)) & 0xff800000;
  const float e = exponent_bits >> 23, m = as_float(bits - exponent_bits);
  const float inverse = cutocl_rough_reciprocal(m + 1), s = (m - 1) * inverse, square = s * s;
  const float s_low = inverse * fma(-s, m - 1, fma(-2, s, m - 1));
  const float tail = square * fma(fma(fma(0x1.58abc4p-2f, square, 0x1.a5c966p-2f), square,
                                      0x1.277700p-1f), square, 0x1.ec709ep-1f);
  const float high = fma(s, factor, e), error = fma(s, factor, e - high);
  const float low = fma(s, tail, fma(s_low, fma(3, tail, factor), fma(s, factor_low, error)));
  return (float2)(x == 0 ? -INFINITY : x == INFINITY ? x : high, low);
}

// 2^(y log). The coefficients interpolate (2^f - 1) / f at six Chebyshev nodes in [-1/2, 1/2].
static float cutocl_wide_exp2(float y, float2 log) {
  const float rounder = 0x1.8p23f;
  const float rounded = fmin(fmax(fma(y, log.x + log.y, rounder), rounder - 152), rounder + 130);
  const float f = fmin(fmax(fma(y, log.y, fma(y, log.x, rounder - rounded)), -1.0f), 1.0f);
  float sum = fma(fma(0x1.44138ap-13f, f, 0x1.5f0890p-10f), f, 0x1.3b2a54p-7f);
  sum = fma(fma(fma(fma(sum, f, 0x1.c6af6cp-5f), f, 0x1.ebfbe0p-3f), f, 0x1.62e430p-1f), f, 1);
  // Two steps reach the subnormal numbers and infinity.
  const int whole = as_int(rounded) - as_int(rounder), part = whole >> 1;
  return as_float(as_uint(sum) + ((uint)part << 23)) * as_float((whole - part + 127) << 23);
}

CUTOCL_OVERLOAD(float, pow)(float x, float y) {
  const float magnitude = cutocl_wide_exp2(y, cutocl_wide_log2(fabs(x)));
  const bool is_whole = rint(y) == y, is_odd = is_whole & (2 * rint(0.5f * y) != y);
  const bool is_one = (y == 0) | (x == 1) | ((x == -1) & (fabs(y) == INFINITY));
  const bool is_nan = (x != x) | (y != y) | ((x < 0) & (x > -INFINITY) & !is_whole);
  const float power = as_float(as_uint(magnitude) | (is_odd ? as_uint(x) & 0x80000000 : 0));
  const float special = is_one ? 1 : NAN;
  return is_one | is_nan ? special : power;
}

CUTOCL_KEEP_OTHERS(CUTOCL_KEEP_BINARY, double, pow)
#undef pow
#define pow cutocl_own_pow
