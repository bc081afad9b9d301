// The trigonometric functions of software doubles, and their inverses.

// `quarters` right angles and `rest`, which is at most half of one.
typedef struct {
  cutocl_real rest;
  uint quarters;
} cutocl_angle;

// The 64 digits of 2 / pi from a position on; the first after the point is at 64.
static ulong cutocl_two_over_pi_at(int position) {
  __constant ulong *words = cutocl_two_over_pi_table + position / 64;
  return cutocl_wide_shl((ulong2)(words[1], words[0]), position % 64).y;
}

// |x| radians, for any finite x. As Payne and Hanek showed, the earlier digits of 2 / pi add only
// whole turns. No double is within 2^-62 of a right angle's multiple, so 126 places are enough.
static CUTOCL_ROUTINE cutocl_angle cutocl_angle_of_radians(ulong x) {
  cutocl_angle angle = {cutocl_soft_magnitude(x), 0};
  if (angle.rest.exponent < -1)
    return angle;
  ulong digits = angle.rest.digits >> 11;
  int position = angle.rest.exponent + 10;
  ulong2 turns = cutocl_wide_add(cutocl_full_product(digits, cutocl_two_over_pi_at(position + 64)),
                                 (ulong2)(mul_hi(digits, cutocl_two_over_pi_at(position + 128)),
                                          digits * cutocl_two_over_pi_at(position)));
  ulong2 part = cutocl_wide_shl(turns, 2);
  angle.quarters = (turns.y >> 62) + (part.y >> 63);
  angle.rest = cutocl_real_mul(
      cutocl_real_from_wide(cutocl_wide_times_sign(part, part.y), -129, part.y >> 63), CUTOCL_PI);
  return angle;
}

// |x| pi radians.
static cutocl_angle cutocl_angle_of_half_turns(ulong x) {
  cutocl_real real = cutocl_soft_magnitude(x);
  cutocl_real twice = real.exponent < 53 ? cutocl_real_scale(real, 1) : cutocl_real_of(0);
  long quarters = cutocl_real_nearest(twice);
  cutocl_real rest = cutocl_real_scale(cutocl_real_sub(twice, cutocl_real_of(quarters)), -1);
  cutocl_angle angle = {cutocl_real_mul(rest, CUTOCL_PI), (uint)quarters};
  return angle;
}

// The sine of the angle and some more right angles. A zero is positive.
static CUTOCL_ROUTINE cutocl_real cutocl_angle_sine(cutocl_angle angle, uint more) {
  uint quarters = angle.quarters + more;
  cutocl_real sine = cutocl_real_polynomial(quarters & 1 ? cutocl_cos_table : cutocl_sin_table,
                                            cutocl_real_mul(angle.rest, angle.rest));
  if (quarters % 2 == 0)
    sine = cutocl_real_mul(sine, angle.rest);
  return cutocl_real_signed(sine, sine.digits != 0 && sine.is_negative != (quarters >> 1 & 1));
}

// The result of a periodic function of x, given that for |x|.
static ulong cutocl_soft_periodic_result(ulong x, bool is_odd, cutocl_real result) {
  if (!cutocl_soft_isfinite(x))
    return cutocl_soft_nan(x, x);
  return cutocl_soft_result(result) ^ (is_odd ? x & CUTOCL_TOP_BIT : 0);
}

static CUTOCL_ROUTINE ulong cutocl_soft_sin(ulong x) {
  return cutocl_soft_periodic_result(x, true, cutocl_angle_sine(cutocl_angle_of_radians(x), 0));
}

static CUTOCL_ROUTINE ulong cutocl_soft_cos(ulong x) {
  return cutocl_soft_periodic_result(x, false, cutocl_angle_sine(cutocl_angle_of_radians(x), 1));
}

static ulong cutocl_soft_sincos_SPACE(ulong x, __SPACE ulong *cosine) {
  *cosine = cutocl_soft_cos(x);
  return cutocl_soft_sin(x);
}

static CUTOCL_ROUTINE ulong cutocl_soft_tan(ulong x) {
  cutocl_angle angle = cutocl_angle_of_radians(x);
  return cutocl_soft_periodic_result(
      x, true, cutocl_real_div(cutocl_angle_sine(angle, 0), cutocl_angle_sine(angle, 1)));
}

static CUTOCL_ROUTINE ulong cutocl_soft_sinpi(ulong x) {
  return cutocl_soft_periodic_result(x, true, cutocl_angle_sine(cutocl_angle_of_half_turns(x), 0));
}

static CUTOCL_ROUTINE ulong cutocl_soft_cospi(ulong x) {
  return cutocl_soft_periodic_result(x, false, cutocl_angle_sine(cutocl_angle_of_half_turns(x), 1));
}

// The angle of the point (x, |y|), from the nearest multiple of pi / 4.
static CUTOCL_ROUTINE cutocl_real cutocl_real_atan2(cutocl_real y, cutocl_real x) {
  bool is_steep = cutocl_real_below(x, y);
  cutocl_real over = cutocl_real_signed(is_steep ? x : y, false);
  cutocl_real under = cutocl_real_signed(is_steep ? y : x, false);
  int eighths = cutocl_real_below(cutocl_real_mul(under, CUTOCL_TAN_PI_8), over);
  cutocl_real slope = over.digits == 0
                          ? over
                          : cutocl_real_div(eighths ? cutocl_real_sub(over, under) : over,
                                            eighths ? cutocl_real_add(over, under) : under);
  cutocl_real rest = cutocl_real_mul(
      slope, cutocl_real_polynomial(cutocl_atan_table, cutocl_real_mul(slope, slope)));
  eighths = is_steep ? 2 - eighths : eighths;
  eighths = x.is_negative ? 4 - eighths : eighths;
  return cutocl_real_add(cutocl_real_scale(cutocl_real_mul(cutocl_real_of(eighths), CUTOCL_PI), -2),
                         cutocl_real_signed(rest, rest.is_negative ^ is_steep ^ x.is_negative));
}

static CUTOCL_ROUTINE ulong cutocl_soft_atan2(ulong y, ulong x) {
  if (cutocl_soft_isunordered(y, x))
    return cutocl_soft_nan(y, x);
  // An infinity must dwarf every number.
  return cutocl_soft_odd_result(
      y, cutocl_real_atan2(cutocl_real_scale(cutocl_soft_open(y), cutocl_soft_isinf(y) * 4096),
                           cutocl_real_scale(cutocl_soft_open(x), cutocl_soft_isinf(x) * 4096)));
}

static ulong cutocl_soft_atan(ulong x) { return cutocl_soft_atan2(x, CUTOCL_SOFT_ONE); }

// The root of 1 - x^2.
static cutocl_real cutocl_real_other_leg(cutocl_real x) {
  cutocl_real product = cutocl_real_mul(cutocl_real_plus(x, 1), cutocl_real_plus(x, -1));
  return cutocl_real_sqrt(cutocl_real_signed(product, false));
}

static CUTOCL_ROUTINE ulong cutocl_soft_asin(ulong x) {
  if (cutocl_soft_fabs(x) > CUTOCL_SOFT_ONE)
    return cutocl_soft_nan(x, x);
  cutocl_real real = cutocl_soft_open(x);
  return cutocl_soft_odd_result(x, cutocl_real_atan2(real, cutocl_real_other_leg(real)));
}

static CUTOCL_ROUTINE ulong cutocl_soft_acos(ulong x) {
  if (cutocl_soft_fabs(x) > CUTOCL_SOFT_ONE)
    return cutocl_soft_nan(x, x);
  cutocl_real real = cutocl_soft_open(x);
  return cutocl_soft_fabs(cutocl_soft_result(cutocl_real_atan2(cutocl_real_other_leg(real), real)));
}
