// IEEE 754's exact operations on a double that is held in a ulong. `direction` is as for
// cutocl_round_off. Each function cutocl_soft_NAME stands for the built-in NAME of doubles.

#define CUTOCL_SOFT_ONE 0x3ff0000000000000UL

#define CUTOCL_SOFT_INFINITY 0x7ff0000000000000UL

// What an invalid operation gives on NVIDIA's hardware.
#define CUTOCL_SOFT_NAN 0xfff8000000000000UL

static ulong cutocl_soft_fabs(ulong x) { return x & ~CUTOCL_TOP_BIT; }

static ulong cutocl_soft_negate(ulong x) { return x ^ CUTOCL_TOP_BIT; }

static ulong cutocl_soft_copysign(ulong x, ulong sign) {
  return cutocl_soft_fabs(x) | (sign & CUTOCL_TOP_BIT);
}

static bool cutocl_soft_signbit(ulong x) { return x >> 63; }

static bool cutocl_soft_iszero(ulong x) { return x << 1 == 0; }

static bool cutocl_soft_isnan(ulong x) { return cutocl_soft_fabs(x) > CUTOCL_SOFT_INFINITY; }

static bool cutocl_soft_isinf(ulong x) { return cutocl_soft_fabs(x) == CUTOCL_SOFT_INFINITY; }

static bool cutocl_soft_isfinite(ulong x) { return cutocl_soft_fabs(x) < CUTOCL_SOFT_INFINITY; }

static bool cutocl_soft_isnormal(ulong x) {
  return cutocl_soft_isfinite(x) && (x & CUTOCL_SOFT_INFINITY) != 0;
}

// An integer with the order of the number.
static long cutocl_soft_rank(ulong x) { return x >> 63 ? CUTOCL_TOP_BIT - x : x; }

static bool cutocl_soft_isunordered(ulong a, ulong b) {
  return cutocl_soft_isnan(a) || cutocl_soft_isnan(b);
}

static bool cutocl_soft_isordered(ulong a, ulong b) { return !cutocl_soft_isunordered(a, b); }

static bool cutocl_soft_isequal(ulong a, ulong b) {
  return !cutocl_soft_isnan(a) && cutocl_soft_rank(a) == cutocl_soft_rank(b);
}

static bool cutocl_soft_isnotequal(ulong a, ulong b) { return !cutocl_soft_isequal(a, b); }

static bool cutocl_soft_isless(ulong a, ulong b) {
  return cutocl_soft_isordered(a, b) && cutocl_soft_rank(a) < cutocl_soft_rank(b);
}

static bool cutocl_soft_islessequal(ulong a, ulong b) {
  return cutocl_soft_isordered(a, b) && cutocl_soft_rank(a) <= cutocl_soft_rank(b);
}

static bool cutocl_soft_isgreater(ulong a, ulong b) { return cutocl_soft_isless(b, a); }

static bool cutocl_soft_isgreaterequal(ulong a, ulong b) { return cutocl_soft_islessequal(b, a); }

static bool cutocl_soft_islessgreater(ulong a, ulong b) {
  return cutocl_soft_isordered(a, b) && cutocl_soft_rank(a) != cutocl_soft_rank(b);
}

// As in CUDA, -0 is below 0, and a NaN gives way to a number.
static ulong cutocl_soft_fmin(ulong a, ulong b) {
  bool is_first = b >> 63 ? cutocl_soft_isless(a, b) : cutocl_soft_islessequal(a, b);
  return is_first || cutocl_soft_isnan(b) ? a : b;
}

static ulong cutocl_soft_fmax(ulong a, ulong b) {
  return cutocl_soft_negate(cutocl_soft_fmin(cutocl_soft_negate(a), cutocl_soft_negate(b)));
}

// The first operand that is NaN, made quiet, or else a new NaN.
static ulong cutocl_soft_nan(ulong a, ulong b) {
  return (cutocl_soft_isnan(a) ? a : cutocl_soft_isnan(b) ? b : CUTOCL_SOFT_NAN) | 1UL << 51;
}

// For the functions that leave an infinity as it is.
static ulong cutocl_soft_quiet(ulong x) { return cutocl_soft_isnan(x) ? cutocl_soft_nan(x, x) : x; }

static cutocl_real cutocl_soft_open(ulong x) {
  return cutocl_real_decode(cutocl_soft_fabs(x), x >> 63, 52, 1023);
}

static ulong cutocl_soft_close(cutocl_real x, char direction) {
  return (ulong)x.is_negative << 63 | cutocl_real_encode(x, 52, 1023, direction);
}

// For a sum of terms with the signs of a and b. One that cancels is -0 when rounded down.
static ulong cutocl_soft_close_sum(cutocl_real sum, ulong a, ulong b, char direction) {
  ulong zero = (direction == 'd' ? a | b : a & b) & CUTOCL_TOP_BIT;
  return sum.digits == 0 ? zero : cutocl_soft_close(sum, direction);
}

// a + b, where one of them is not finite.
static ulong cutocl_soft_infinite_sum(ulong a, ulong b) {
  if (cutocl_soft_isunordered(a, b) || a == cutocl_soft_negate(b))
    return cutocl_soft_nan(a, b);
  return cutocl_soft_isinf(a) ? a : b;
}

// a b, where one of them is not finite.
static ulong cutocl_soft_infinite_product(ulong a, ulong b) {
  if (cutocl_soft_isunordered(a, b) || cutocl_soft_iszero(a) || cutocl_soft_iszero(b))
    return cutocl_soft_nan(a, b);
  return cutocl_soft_copysign(CUTOCL_SOFT_INFINITY, a ^ b);
}

static CUTOCL_ROUTINE ulong cutocl_soft_add(ulong a, ulong b, char direction) {
  if (!cutocl_soft_isfinite(a) || !cutocl_soft_isfinite(b))
    return cutocl_soft_infinite_sum(a, b);
  return cutocl_soft_close_sum(cutocl_real_sum(cutocl_soft_open(a), cutocl_soft_open(b)), a, b,
                               direction);
}

static ulong cutocl_soft_sub(ulong a, ulong b, char direction) {
  return cutocl_soft_add(a, cutocl_soft_negate(b), direction);
}

static CUTOCL_ROUTINE ulong cutocl_soft_mul(ulong a, ulong b, char direction) {
  if (!cutocl_soft_isfinite(a) || !cutocl_soft_isfinite(b))
    return cutocl_soft_infinite_product(a, b);
  return cutocl_soft_close(cutocl_real_product(cutocl_soft_open(a), cutocl_soft_open(b)),
                           direction);
}

static CUTOCL_ROUTINE ulong cutocl_soft_fma(ulong a, ulong b, ulong c, char direction) {
  if (!cutocl_soft_isfinite(a) || !cutocl_soft_isfinite(b))
    return cutocl_soft_infinite_sum(cutocl_soft_infinite_product(a, b), c);
  if (!cutocl_soft_isfinite(c))
    return cutocl_soft_quiet(c);
  return cutocl_soft_close_sum(
      cutocl_real_fma(cutocl_soft_open(a), cutocl_soft_open(b), cutocl_soft_open(c)), a ^ b, c,
      direction);
}

static CUTOCL_ROUTINE ulong cutocl_soft_div(ulong a, ulong b, char direction) {
  if (cutocl_soft_isfinite(a) && cutocl_soft_isfinite(b) && !cutocl_soft_iszero(b))
    return cutocl_soft_close(cutocl_real_div(cutocl_soft_open(a), cutocl_soft_open(b)), direction);
  if (cutocl_soft_isunordered(a, b) || cutocl_soft_iszero(a ^ b))
    return cutocl_soft_nan(a, b);
  return cutocl_soft_copysign(cutocl_soft_isinf(b) ? 0 : CUTOCL_SOFT_INFINITY, a ^ b);
}

static ulong cutocl_soft_rcp(ulong x, char direction) {
  return cutocl_soft_div(CUTOCL_SOFT_ONE, x, direction);
}

static CUTOCL_ROUTINE ulong cutocl_soft_sqrt(ulong x, char direction) {
  if (x >= CUTOCL_SOFT_INFINITY)
    return x == CUTOCL_SOFT_INFINITY || x == CUTOCL_TOP_BIT ? x : cutocl_soft_nan(x, x);
  return cutocl_soft_close(cutocl_real_sqrt(cutocl_soft_open(x)), direction);
}

static ulong cutocl_soft_fdim(ulong a, ulong b) {
  return cutocl_soft_islessequal(a, b) ? 0 : cutocl_soft_sub(a, b, 'n');
}

// a - n b, where n is a / b rounded towards zero or to nearest. The second part is |n| modulo 2^64.
static CUTOCL_ROUTINE ulong2 cutocl_soft_divide_whole(ulong a, ulong b, bool is_nearest) {
  if (!cutocl_soft_isfinite(a) || cutocl_soft_isnan(b) || cutocl_soft_iszero(b))
    return (ulong2)(cutocl_soft_nan(a, b), 0);
  cutocl_real x = cutocl_soft_open(a), y = cutocl_soft_open(b);
  int gap = x.exponent - y.exponent + 1;
  if (gap < 0 || cutocl_soft_isinf(b))
    return (ulong2)(a, 0);
  ulong rest = x.digits >> 11, divisor = y.digits >> 10, quotient = 0;
  for (; gap > 0; gap -= 10) {
    rest <<= min(gap, 10);
    quotient = quotient << min(gap, 10) | rest / divisor;
    rest %= divisor;
  }
  bool is_over = is_nearest && 2 * rest + (quotient & 1) > divisor;
  cutocl_real result =
      cutocl_real_make(is_over ? divisor - rest : rest, y.exponent - 53, x.is_negative != is_over);
  return (ulong2)(cutocl_soft_close(result, 'z'), quotient + is_over);
}

static ulong cutocl_soft_fmod(ulong a, ulong b) { return cutocl_soft_divide_whole(a, b, false).x; }

static ulong cutocl_soft_remainder(ulong a, ulong b) {
  return cutocl_soft_divide_whole(a, b, true).x;
}

// Like CUDA's, the quotient has three bits.
static ulong cutocl_soft_remquo_SPACE(ulong a, ulong b, __SPACE int *quotient) {
  ulong2 result = cutocl_soft_divide_whole(a, b, true);
  *quotient = (int)(result.y & 7) * ((a ^ b) >> 63 ? -1 : 1);
  return result.x;
}

static ulong cutocl_soft_nextafter(ulong from, ulong to) {
  if (cutocl_soft_isunordered(from, to))
    return cutocl_soft_nan(from, to);
  if (cutocl_soft_isequal(from, to))
    return to;
  if (cutocl_soft_iszero(from))
    return cutocl_soft_copysign(1, to);
  return cutocl_soft_isless(from, to) == cutocl_soft_signbit(from) ? from - 1 : from + 1;
}
