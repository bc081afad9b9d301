// Exponentials, logarithms, powers and the hyperbolic functions of software doubles. Each is its
// textbook formula in the wider numbers of real.cl.

static CUTOCL_ROUTINE ulong cutocl_soft_result(cutocl_real x) { return cutocl_soft_close(x, 'n'); }

// e^x - 1, for |x| < 0.36.
static cutocl_real cutocl_real_small_expm1(cutocl_real x) {
  return cutocl_real_mul(x, cutocl_real_polynomial(cutocl_expm1_table, x));
}

// e^(high + low). A result far outside the range of doubles is only that.
static CUTOCL_ROUTINE cutocl_real cutocl_real_exp_of_sum(cutocl_real high, cutocl_real low) {
  cutocl_real turns = cutocl_real_mul(cutocl_real_add(high, low), CUTOCL_LOG2_E);
  if (turns.exponent > 12)
    return cutocl_real_make(1, turns.is_negative ? -8192 : 8192, false);
  int count = cutocl_real_nearest(turns);
  cutocl_real rest = cutocl_real_add(
      cutocl_real_sub(high, cutocl_real_mul(cutocl_real_of(count), CUTOCL_LN2_HIGH)),
      cutocl_real_sub(low, cutocl_real_mul(cutocl_real_of(count), CUTOCL_LN2_LOW)));
  return cutocl_real_scale(cutocl_real_plus(cutocl_real_small_expm1(rest), 1), count);
}

static cutocl_real cutocl_real_exp(cutocl_real x) {
  return cutocl_real_exp_of_sum(x, cutocl_real_of(0));
}

static CUTOCL_ROUTINE cutocl_real cutocl_real_expm1(cutocl_real x) {
  return x.exponent < -2 ? cutocl_real_small_expm1(x) : cutocl_real_plus(cutocl_real_exp(x), -1);
}

// atanh(s) - s, for |s| < 0.172.
static cutocl_real cutocl_real_atanh_tail(cutocl_real s) {
  cutocl_real square = cutocl_real_mul(s, s);
  return cutocl_real_mul(cutocl_real_mul(s, square),
                         cutocl_real_polynomial(cutocl_atanh_table, square));
}

// log(1 + x), for 1 + x between the roots of 1/2 and 2.
static CUTOCL_ROUTINE cutocl_real cutocl_real_small_log1p(cutocl_real x) {
  cutocl_real s = cutocl_real_div(x, cutocl_real_plus(x, 2));
  return cutocl_real_scale(cutocl_real_add(s, cutocl_real_atanh_tail(s)), 1);
}

// The exponent of the power of two whose ratio to |x| is nearest to 1.
static int cutocl_real_octave(cutocl_real x) { return x.exponent + (x.digits >> 56 >= 0xb5); }

// |x| / 2^octave - 1
static cutocl_real cutocl_real_excess(cutocl_real x, int octave) {
  return cutocl_real_plus(cutocl_real_make(x.digits, x.exponent - 63 - octave, false), -1);
}

// log |x|
static CUTOCL_ROUTINE cutocl_real cutocl_real_log(cutocl_real x) {
  int octave = cutocl_real_octave(x);
  return cutocl_real_add(cutocl_real_mul(cutocl_real_of(octave), CUTOCL_LN2),
                         cutocl_real_small_log1p(cutocl_real_excess(x, octave)));
}

static cutocl_real cutocl_real_log1p(cutocl_real x) {
  return x.exponent < -2 ? cutocl_real_small_log1p(x) : cutocl_real_log(cutocl_real_plus(x, 1));
}

// The first ten digits, whose product with a double is exact.
static cutocl_real cutocl_real_head(cutocl_real x) {
  return cutocl_real_make(x.digits >> 54, x.exponent - 9, x.is_negative);
}

// |x|^y. The exponential magnifies the logarithm's error up to 745 times, so that is taken as a
// head and a rest.
static CUTOCL_ROUTINE cutocl_real cutocl_real_pow(cutocl_real x, cutocl_real y) {
  int octave = cutocl_real_octave(x);
  cutocl_real over = cutocl_real_excess(x, octave), under = cutocl_real_plus(over, 2);
  cutocl_real s = cutocl_real_div(over, under), s_head = cutocl_real_head(s);
  cutocl_real s_rest = cutocl_real_div(cutocl_real_sub(over, cutocl_real_mul(s_head, under)), under);
  cutocl_real large = cutocl_real_mul(cutocl_real_of(octave), CUTOCL_LN2_HIGH);
  cutocl_real middle = cutocl_real_scale(s_head, 1);
  cutocl_real small =
      cutocl_real_add(cutocl_real_scale(cutocl_real_add(s_rest, cutocl_real_atanh_tail(s)), 1),
                      cutocl_real_mul(cutocl_real_of(octave), CUTOCL_LN2_LOW));
  cutocl_real head = cutocl_real_head(cutocl_real_add(large, middle));
  cutocl_real rest = cutocl_real_add(cutocl_real_add(cutocl_real_sub(large, head), middle), small);
  return cutocl_real_exp_of_sum(cutocl_real_mul(y, head), cutocl_real_mul(y, rest));
}

// The result of a function of x, which passes a NaN on.
static ulong cutocl_soft_result_for(ulong x, cutocl_real result) {
  return cutocl_soft_isnan(x) ? cutocl_soft_nan(x, x) : cutocl_soft_result(result);
}

// The result of a function that has the sign of x.
static ulong cutocl_soft_odd_result(ulong x, cutocl_real result) {
  return cutocl_soft_copysign(cutocl_soft_result_for(x, result), x);
}

static cutocl_real cutocl_soft_magnitude(ulong x) { return cutocl_soft_open(cutocl_soft_fabs(x)); }

static CUTOCL_ROUTINE ulong cutocl_soft_exp(ulong x) {
  return cutocl_soft_result_for(x, cutocl_real_exp(cutocl_soft_open(x)));
}

static CUTOCL_ROUTINE ulong cutocl_soft_expm1(ulong x) {
  return cutocl_soft_odd_result(x, cutocl_real_expm1(cutocl_soft_open(x)));
}

static CUTOCL_ROUTINE ulong cutocl_soft_exp2(ulong x) {
  return cutocl_soft_result_for(x, cutocl_real_pow(cutocl_real_of(2), cutocl_soft_open(x)));
}

static CUTOCL_ROUTINE ulong cutocl_soft_exp10(ulong x) {
  return cutocl_soft_result_for(x, cutocl_real_pow(cutocl_real_of(10), cutocl_soft_open(x)));
}

// log(x) times a factor.
static CUTOCL_ROUTINE ulong cutocl_soft_logarithm(ulong x, cutocl_real factor) {
  if (cutocl_soft_iszero(x))
    return cutocl_soft_negate(CUTOCL_SOFT_INFINITY);
  if (x >= CUTOCL_SOFT_INFINITY)
    return x == CUTOCL_SOFT_INFINITY ? x : cutocl_soft_nan(x, x);
  cutocl_real result = cutocl_real_mul(cutocl_real_log(cutocl_soft_open(x)), factor);
  return cutocl_soft_result(cutocl_real_signed(result, x < CUTOCL_SOFT_ONE));
}

static ulong cutocl_soft_log(ulong x) { return cutocl_soft_logarithm(x, cutocl_real_of(1)); }

static ulong cutocl_soft_log2(ulong x) { return cutocl_soft_logarithm(x, CUTOCL_LOG2_E); }

static ulong cutocl_soft_log10(ulong x) { return cutocl_soft_logarithm(x, CUTOCL_LOG10_E); }

static CUTOCL_ROUTINE ulong cutocl_soft_log1p(ulong x) {
  ulong minus_one = cutocl_soft_negate(CUTOCL_SOFT_ONE);
  if (x == minus_one)
    return cutocl_soft_negate(CUTOCL_SOFT_INFINITY);
  if (x > minus_one || !cutocl_soft_isfinite(x))
    return x == CUTOCL_SOFT_INFINITY ? x : cutocl_soft_nan(x, x);
  return cutocl_soft_odd_result(x, cutocl_real_log1p(cutocl_soft_open(x)));
}

static bool cutocl_soft_is_odd(ulong x) {
  cutocl_real real = cutocl_soft_open(x);
  return real.exponent >= 0 && real.exponent < 53 && real.digits << real.exponent == CUTOCL_TOP_BIT;
}

static CUTOCL_ROUTINE ulong cutocl_soft_pow(ulong x, ulong y) {
  if (x == CUTOCL_SOFT_ONE || cutocl_soft_iszero(y))
    return CUTOCL_SOFT_ONE;
  if (cutocl_soft_isunordered(x, y))
    return cutocl_soft_nan(x, y);
  ulong sign = cutocl_soft_is_odd(y) ? x : 0;
  if (cutocl_soft_iszero(x) || cutocl_soft_isinf(x))
    return cutocl_soft_copysign(
        cutocl_soft_iszero(x) == cutocl_soft_signbit(y) ? CUTOCL_SOFT_INFINITY : 0, sign);
  if (cutocl_soft_signbit(x) && cutocl_soft_trunc(y) != y)
    return CUTOCL_SOFT_NAN;
  return cutocl_soft_copysign(
      cutocl_soft_result(cutocl_real_pow(cutocl_soft_open(x), cutocl_soft_open(y))), sign);
}

static ulong cutocl_soft_pown(ulong x, int n) {
  return cutocl_soft_pow(x, cutocl_soft_from_long(n, 'n'));
}

static CUTOCL_ROUTINE ulong cutocl_soft_cbrt(ulong x) {
  if (cutocl_soft_iszero(x) || !cutocl_soft_isfinite(x))
    return cutocl_soft_quiet(x);
  cutocl_real real = cutocl_soft_open(x);
  int third = real.exponent / 3;
  cutocl_real logarithm = cutocl_real_log(cutocl_real_scale(real, -3 * third));
  return cutocl_soft_odd_result(
      x, cutocl_real_scale(cutocl_real_exp(cutocl_real_div(logarithm, cutocl_real_of(3))), third));
}

static CUTOCL_ROUTINE ulong cutocl_soft_rsqrt(ulong x) {
  if (cutocl_soft_iszero(x))
    return x | CUTOCL_SOFT_INFINITY;
  if (x >= CUTOCL_SOFT_INFINITY)
    return x == CUTOCL_SOFT_INFINITY ? 0 : cutocl_soft_nan(x, x);
  return cutocl_soft_result(
      cutocl_real_div(cutocl_real_of(1), cutocl_real_sqrt(cutocl_soft_open(x))));
}

static CUTOCL_ROUTINE ulong cutocl_soft_hypot(ulong a, ulong b) {
  if (cutocl_soft_isinf(a) || cutocl_soft_isinf(b))
    return CUTOCL_SOFT_INFINITY;
  if (cutocl_soft_isunordered(a, b))
    return cutocl_soft_nan(a, b);
  cutocl_real x = cutocl_soft_open(a), y = cutocl_soft_open(b);
  return cutocl_soft_result(
      cutocl_real_sqrt(cutocl_real_add(cutocl_real_mul(x, x), cutocl_real_mul(y, y))));
}

static CUTOCL_ROUTINE ulong cutocl_soft_sinh(ulong x) {
  cutocl_real e = cutocl_real_expm1(cutocl_soft_magnitude(x));
  return cutocl_soft_odd_result(
      x, cutocl_real_scale(cutocl_real_add(e, cutocl_real_div(e, cutocl_real_plus(e, 1))), -1));
}

static CUTOCL_ROUTINE ulong cutocl_soft_cosh(ulong x) {
  cutocl_real e = cutocl_real_exp(cutocl_soft_magnitude(x));
  return cutocl_soft_result_for(
      x, cutocl_real_scale(cutocl_real_add(e, cutocl_real_div(cutocl_real_of(1), e)), -1));
}

static CUTOCL_ROUTINE ulong cutocl_soft_tanh(ulong x) {
  cutocl_real e = cutocl_real_expm1(cutocl_real_scale(cutocl_soft_magnitude(x), 1));
  return cutocl_soft_odd_result(x, cutocl_real_div(e, cutocl_real_plus(e, 2)));
}

static CUTOCL_ROUTINE ulong cutocl_soft_asinh(ulong x) {
  if (!cutocl_soft_isfinite(x))
    return cutocl_soft_quiet(x);
  cutocl_real real = cutocl_soft_magnitude(x), square = cutocl_real_mul(real, real);
  cutocl_real under = cutocl_real_plus(cutocl_real_sqrt(cutocl_real_plus(square, 1)), 1);
  return cutocl_soft_odd_result(
      x, cutocl_real_log1p(cutocl_real_add(real, cutocl_real_div(square, under))));
}

static CUTOCL_ROUTINE ulong cutocl_soft_acosh(ulong x) {
  if (x < CUTOCL_SOFT_ONE || x >= CUTOCL_SOFT_INFINITY)
    return x == CUTOCL_SOFT_INFINITY ? x : cutocl_soft_nan(x, x);
  cutocl_real excess = cutocl_real_plus(cutocl_soft_open(x), -1);
  cutocl_real root = cutocl_real_sqrt(cutocl_real_mul(excess, cutocl_real_plus(excess, 2)));
  return cutocl_soft_odd_result(x, cutocl_real_log1p(cutocl_real_add(excess, root)));
}

static CUTOCL_ROUTINE ulong cutocl_soft_atanh(ulong x) {
  if (cutocl_soft_fabs(x) == CUTOCL_SOFT_ONE)
    return cutocl_soft_copysign(CUTOCL_SOFT_INFINITY, x);
  if (cutocl_soft_fabs(x) > CUTOCL_SOFT_ONE)
    return cutocl_soft_nan(x, x);
  cutocl_real real = cutocl_soft_magnitude(x);
  cutocl_real ratio = cutocl_real_div(real, cutocl_real_sub(cutocl_real_of(1), real));
  return cutocl_soft_odd_result(
      x, cutocl_real_scale(cutocl_real_log1p(cutocl_real_scale(ratio, 1)), -1));
}
