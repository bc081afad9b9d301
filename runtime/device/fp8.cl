// The 8-bit formats E4M3 and E5M2, in pairs held as a ushort.

// Rounds to nearest, and saturates at the largest finite number.
static uchar cutocl_fp8_from_float(float x, bool is_e5m2) {
  uint fraction_bits = is_e5m2 ? 2 : 3, least_exponent = is_e5m2 ? 113 : 121;
  float magnitude = fmin(fabs(x), is_e5m2 ? 57344.0f : 448.0f);
  uint exponent = max(as_uint(magnitude) >> 23, least_exponent);
  // The last bit of this number is worth as much as the result's, so adding it rounds.
  uint rounder = (exponent + 23 - fraction_bits) << 23;
  uint steps = as_uint(magnitude + as_float(rounder)) - rounder;
  uint code = ((exponent - least_exponent) << fraction_bits) + steps;
  return isnan(x) ? 0x7f : (as_uint(x) >> 24 & 0x80) | code;
}

static ushort cutocl_fp8x2_from_floats(float low, float high, bool is_e5m2) {
#if CUTOCL_NVIDIA_ARCH >= 89
  ushort bits;
  if (is_e5m2)
    __asm__("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2;" : "=h"(bits) : "f"(high), "f"(low));
  else
    __asm__("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(bits) : "f"(high), "f"(low));
  return bits;
#else
  return upsample(cutocl_fp8_from_float(high, is_e5m2), cutocl_fp8_from_float(low, is_e5m2));
#endif
}

static ushort cutocl_fp8_to_half(uchar bits, bool is_e5m2) {
  if ((bits & 0x7f) > (is_e5m2 ? 0x7c : 0x7e))
    return 0x7fff;
  if (is_e5m2)
    return bits << 8;
  float unscaled = cutocl_half_to_float((bits & 0x80) << 8 | (bits & 0x7f) << 7);
  return cutocl_half_from_float(unscaled * 256);
}

static uint cutocl_fp8x2_to_half2(ushort bits, bool is_e5m2) {
#if CUTOCL_NVIDIA_ARCH >= 89
  uint halves;
  if (is_e5m2)
    __asm__("cvt.rn.f16x2.e5m2x2 %0, %1;" : "=r"(halves) : "h"(bits));
  else
    __asm__("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(halves) : "h"(bits));
  return halves;
#else
  return upsample(cutocl_fp8_to_half(bits >> 8, is_e5m2), cutocl_fp8_to_half(bits, is_e5m2));
#endif
}
