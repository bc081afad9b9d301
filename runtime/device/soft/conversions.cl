// Software doubles to and from other types, whole numbers and exponents. arithmetic.cl has the
// conventions.

static ulong cutocl_soft_from_long(long n, char direction) {
  return cutocl_soft_close(cutocl_real_of(n), direction);
}

static ulong cutocl_soft_from_ulong(ulong n, char direction) {
  return cutocl_soft_close(cutocl_real_make(n, 0, false), direction);
}

static ulong cutocl_soft_from_float(float x) {
  ulong bits = as_uint(x) & 0x7fffffff, sign = (ulong)(as_uint(x) >> 31) << 63;
  if (bits >= 0x7f800000)
    return cutocl_soft_quiet(sign | CUTOCL_SOFT_INFINITY | bits << 29);
  return cutocl_soft_close(cutocl_real_decode(bits, sign != 0, 23, 127), 'z');
}

static float cutocl_soft_convert_float(ulong x, char direction) {
  uint bits = cutocl_soft_isfinite(x) ? cutocl_real_encode(cutocl_soft_open(x), 23, 127, direction)
                                      : cutocl_soft_quiet(x) >> 29 & 0x7fffffff;
  return as_float((uint)(x >> 63) << 31 | bits);
}

// Saturates, and takes NaN to 0.
static ulong cutocl_soft_convert_ulong(ulong x, char direction) {
  cutocl_real real = cutocl_soft_open(x);
  if (x > CUTOCL_SOFT_INFINITY)
    return 0;
  return real.exponent > 63 ? ULONG_MAX : cutocl_real_whole(real, direction);
}

// Saturates, and takes NaN to 0.
static long cutocl_soft_convert_long(ulong x, char direction) {
  cutocl_real real = cutocl_soft_open(x);
  if (real.exponent > 62)
    return cutocl_soft_isnan(x) ? 0 : real.is_negative ? LONG_MIN : LONG_MAX;
  ulong whole = cutocl_real_whole(real, direction);
  return real.is_negative ? -whole : whole;
}

// As NVIDIA's hardware converts: NaN gives the top bit alone.
static TYPE cutocl_soft_to_TYPE(ulong x) {
  if (cutocl_soft_isnan(x))
    return (TYPE)(1UL << (8 * sizeof(TYPE) - 1));
  return x >> 63 ? convert_TYPE_sat(cutocl_soft_convert_long(x, 'z'))
                 : convert_TYPE_sat(cutocl_soft_convert_ulong(x, 'z'));
}

static ulong cutocl_soft_from_wide(ulong2 n) {
  return cutocl_soft_close(cutocl_real_from_wide(n, 0, false), 'n');
}

static ulong cutocl_soft_from_signed_wide(ulong2 n) {
  return cutocl_soft_copysign(cutocl_soft_from_wide(cutocl_wide_times_sign(n, n.y)), n.y);
}

static ulong2 cutocl_soft_wide_truncate(ulong x) {
  cutocl_real real = cutocl_soft_open(x);
  return cutocl_wide_times_sign(cutocl_wide_shr((ulong2)(0, real.digits), 127 - real.exponent), x);
}

static ulong cutocl_soft_integral(ulong x, char direction) {
  cutocl_real real = cutocl_soft_open(x);
  if (real.exponent >= 52)
    return cutocl_soft_quiet(x);
  return cutocl_soft_copysign(cutocl_soft_from_ulong(cutocl_real_whole(real, direction), 'z'), x);
}

static ulong cutocl_soft_rint(ulong x) { return cutocl_soft_integral(x, 'n'); }

static ulong cutocl_soft_round(ulong x) { return cutocl_soft_integral(x, 'a'); }

static ulong cutocl_soft_trunc(ulong x) { return cutocl_soft_integral(x, 'z'); }

static ulong cutocl_soft_ceil(ulong x) { return cutocl_soft_integral(x, 'u'); }

static ulong cutocl_soft_floor(ulong x) { return cutocl_soft_integral(x, 'd'); }

static ulong cutocl_soft_modf_SPACE(ulong x, __SPACE ulong *whole) {
  ulong part = cutocl_soft_trunc(x);
  *whole = part;
  return cutocl_soft_copysign(cutocl_soft_isinf(x) ? 0 : cutocl_soft_sub(x, part, 'n'), x);
}

static ulong cutocl_soft_ldexp(ulong x, int count) {
  if (!cutocl_soft_isfinite(x))
    return cutocl_soft_quiet(x);
  return cutocl_soft_close(cutocl_real_scale(cutocl_soft_open(x), min(max(count, -4096), 4096)),
                           'n');
}

static int cutocl_soft_ilogb(ulong x) {
  if (cutocl_soft_iszero(x) || cutocl_soft_isnan(x))
    return INT_MIN;
  return cutocl_soft_isinf(x) ? INT_MAX : cutocl_soft_open(x).exponent;
}

static ulong cutocl_soft_logb(ulong x) {
  if (cutocl_soft_iszero(x))
    return cutocl_soft_negate(CUTOCL_SOFT_INFINITY);
  return cutocl_soft_isfinite(x) ? cutocl_soft_from_long(cutocl_soft_ilogb(x), 'z')
                                 : cutocl_soft_quiet(cutocl_soft_fabs(x));
}

static ulong cutocl_soft_frexp_SPACE(ulong x, __SPACE int *exponent) {
  int count = cutocl_soft_isfinite(x) && !cutocl_soft_iszero(x) ? cutocl_soft_ilogb(x) + 1 : 0;
  *exponent = count;
  return cutocl_soft_ldexp(x, -count);
}
