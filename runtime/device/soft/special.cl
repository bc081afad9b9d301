// The error and gamma functions of software doubles.

// erf(x), for |x| < 1/2.
static cutocl_real cutocl_real_small_erf(cutocl_real x) {
  return cutocl_real_mul(x, cutocl_real_polynomial(cutocl_erf_table, cutocl_real_mul(x, x)));
}

// erfc(x), for x >= 1/2. From 32 on it is far below the least double.
static CUTOCL_ROUTINE cutocl_real cutocl_real_large_erfc(cutocl_real x) {
  if (x.exponent >= 5)
    return cutocl_real_of(0);
  cutocl_real under = cutocl_real_plus(x, 4), head = cutocl_real_head(x);
  cutocl_real scaled =
      cutocl_real_polynomial(cutocl_erfc_table, cutocl_real_div(cutocl_real_plus(x, -4), under));
  cutocl_real minus_x = cutocl_real_signed(x, true);
  cutocl_real bell = cutocl_real_exp_of_sum(cutocl_real_mul(minus_x, head),
                                            cutocl_real_mul(minus_x, cutocl_real_sub(x, head)));
  return cutocl_real_div(cutocl_real_mul(cutocl_real_scale(scaled, 2), bell), under);
}

static CUTOCL_ROUTINE ulong cutocl_soft_erf(ulong x) {
  cutocl_real real = cutocl_soft_magnitude(x);
  return cutocl_soft_odd_result(x, real.exponent < -1
                                       ? cutocl_real_small_erf(real)
                                       : cutocl_real_plus(cutocl_real_large_erfc(real), -1));
}

static CUTOCL_ROUTINE ulong cutocl_soft_erfc(ulong x) {
  cutocl_real real = cutocl_soft_magnitude(x);
  cutocl_real result = real.exponent < -1
                           ? cutocl_real_sub(cutocl_real_of(1), cutocl_real_small_erf(real))
                           : cutocl_real_large_erfc(real);
  return cutocl_soft_result_for(
      x, cutocl_soft_signbit(x) ? cutocl_real_sub(cutocl_real_of(2), result) : result);
}

// log gamma(x), for x > 0: Stirling's series from 8 on, and else by steps from near 2.
static CUTOCL_ROUTINE cutocl_real cutocl_real_log_gamma(cutocl_real x) {
  bool is_large = x.exponent >= 3;
  int whole = is_large ? 2 : cutocl_real_nearest(x);
  cutocl_real t = is_large ? cutocl_real_div(cutocl_real_of(1), x) : cutocl_real_plus(x, -whole);
  cutocl_real series = cutocl_real_mul(
      t, cutocl_real_polynomial(is_large ? cutocl_stirling_table : cutocl_log_gamma_table,
                                is_large ? cutocl_real_mul(t, t) : t));
  cutocl_real steps = is_large ? x : cutocl_real_of(1);
  for (int i = min(whole, 2); i < max(whole, 2); ++i)
    steps = cutocl_real_mul(steps, cutocl_real_plus(t, i));
  cutocl_real logarithm = cutocl_real_log(steps);
  if (!is_large)
    return whole < 2 ? cutocl_real_sub(series, logarithm) : cutocl_real_add(series, logarithm);
  cutocl_real leading = cutocl_real_mul(cutocl_real_sub(x, cutocl_real_make(1, -1, false)),
                                        cutocl_real_plus(logarithm, -1));
  return cutocl_real_add(leading, cutocl_real_add(series, CUTOCL_STIRLING_TERM));
}

// pi / (x sin(pi x)), which is -gamma(x) gamma(-x), for an x that is not whole.
static cutocl_real cutocl_soft_reflection(ulong x) {
  cutocl_real sine = cutocl_angle_sine(cutocl_angle_of_half_turns(x), 0);
  return cutocl_real_div(CUTOCL_PI, cutocl_real_mul(cutocl_soft_magnitude(x), sine));
}

static CUTOCL_ROUTINE ulong cutocl_soft_lgamma(ulong x) {
  if (!cutocl_soft_isfinite(x))
    return cutocl_soft_quiet(cutocl_soft_fabs(x));
  if ((long)x <= 0 && cutocl_soft_trunc(x) == x)
    return CUTOCL_SOFT_INFINITY;
  cutocl_real result = cutocl_real_log_gamma(cutocl_soft_magnitude(x));
  if (cutocl_soft_signbit(x))
    result = cutocl_real_sub(cutocl_real_log(cutocl_soft_reflection(x)), result);
  return result.digits == 0 ? 0 : cutocl_soft_result(result);
}

static CUTOCL_ROUTINE ulong cutocl_soft_tgamma(ulong x) {
  if (cutocl_soft_iszero(x) || x == CUTOCL_SOFT_INFINITY)
    return x | CUTOCL_SOFT_INFINITY;
  if (cutocl_soft_isnan(x) || (cutocl_soft_signbit(x) && cutocl_soft_trunc(x) == x))
    return cutocl_soft_nan(x, x);
  cutocl_real result = cutocl_real_exp(cutocl_real_log_gamma(cutocl_soft_magnitude(x)));
  if (cutocl_soft_signbit(x))
    result = cutocl_real_div(cutocl_soft_reflection(x), cutocl_real_signed(result, true));
  return cutocl_soft_result(result);
}
