// The numbers in which software doubles are computed: 64 binary digits, and an exponent that never
// overflows. Each operation rounds to odd: the last digit is set if any were lost. Rounding that
// again to a double gives what one rounding would, and a formula of a few steps errs by far less
// than a double's last place. Only integers and normal floats are used.
// No function assigns to a struct parameter, which Mesa 25.0 miscompiles.

// digits * 2^(exponent - 63), where the top digit is set. Zero has the lowest exponent.
typedef struct {
  ulong digits;
  int exponent;
  int is_negative;
} cutocl_real;

// Drivers take minutes to build a kernel in which every operation is expanded.
#define CUTOCL_ROUTINE __attribute__((noinline))

#define CUTOCL_TOP_BIT 0x8000000000000000UL

// digits * 2^scale
static cutocl_real cutocl_real_make(ulong digits, int scale, bool is_negative) {
  int zeros = clz(digits | 1);
  cutocl_real x = {digits << zeros, digits != 0 ? scale + 63 - zeros : -0x100000, is_negative};
  return x;
}

static cutocl_real cutocl_real_of(long n) { return cutocl_real_make(abs(n), 0, n < 0); }

// digits * 2^scale
static cutocl_real cutocl_real_from_wide(ulong2 digits, int scale, bool is_negative) {
  int zeros = 128 - cutocl_wide_length(digits);
  ulong2 top = cutocl_wide_shl(digits, zeros);
  return cutocl_real_make(top.y | (top.x != 0), scale + 64 - zeros, is_negative);
}

static cutocl_real cutocl_real_signed(cutocl_real x, bool is_negative) {
  cutocl_real result = {x.digits, x.exponent, is_negative};
  return result;
}

// x * 2^count
static cutocl_real cutocl_real_scale(cutocl_real x, int count) {
  cutocl_real result = {x.digits, x.exponent + count, x.is_negative};
  return result;
}

// Whether |a| < |b|.
static bool cutocl_real_below(cutocl_real a, cutocl_real b) {
  return a.exponent != b.exponent ? a.exponent < b.exponent : a.digits < b.digits;
}

// digits / 2^count, rounded: 'n' to nearest even, 'a' to nearest and away from zero, 'z' towards
// zero, 'u' up, 'd' down, or 'o' to odd.
static ulong cutocl_round_off(ulong digits, int count, bool is_negative, char direction) {
  ulong kept = count < 64 ? digits >> count : 0;
  ulong lost = count > 64 ? digits != 0 : count > 0 ? digits << (64 - count) : 0;
  if (direction == 'n')
    return kept + ((lost | (kept & 1)) > CUTOCL_TOP_BIT);
  if (direction == 'a')
    return kept + (lost >> 63);
  if (direction == 'o')
    return kept | (lost != 0);
  return kept + (lost != 0 && direction == (is_negative ? 'd' : 'u'));
}

// |x| rounded to an integer, for |x| < 2^64.
static ulong cutocl_real_whole(cutocl_real x, char direction) {
  return cutocl_round_off(x.digits, 63 - x.exponent, x.is_negative, direction);
}

// The nearest integer, for |x| < 2^63.
static long cutocl_real_nearest(cutocl_real x) {
  ulong whole = cutocl_real_whole(x, 'n');
  return x.is_negative ? -whole : whole;
}

// Reads the bits of a float or a double, without their sign. Infinity is the next power of two.
static cutocl_real cutocl_real_decode(ulong bits, bool is_negative, int fraction_bits, int bias) {
  int field = max((int)(bits >> fraction_bits), 1);
  return cutocl_real_make(bits - ((ulong)(field - 1) << fraction_bits),
                          field - bias - fraction_bits, is_negative);
}

// The bits of |x| as a float or a double. A carry out of the fraction raises the exponent, up to
// infinity.
static ulong cutocl_real_encode(cutocl_real x, int fraction_bits, int bias, char direction) {
  int exponent = min(max(x.exponent, 1 - bias), bias);
  ulong kept = cutocl_round_off(x.exponent > bias ? ULONG_MAX : x.digits,
                                63 - fraction_bits + max(exponent - x.exponent, 0), x.is_negative,
                                direction);
  return ((ulong)(exponent + bias - 1) << fraction_bits) + kept;
}

static cutocl_real cutocl_real_sum(cutocl_real a, cutocl_real b) {
  bool is_swapped = cutocl_real_below(a, b);
  int exponent = max(a.exponent, b.exponent);
  ulong large = is_swapped ? b.digits : a.digits;
  ulong small = cutocl_round_off(is_swapped ? a.digits : b.digits,
                                 exponent - min(a.exponent, b.exponent), false, 'o');
  bool is_difference = a.is_negative != b.is_negative;
  ulong sum = is_difference ? large - small : large + small;
  bool carries = !is_difference && sum < large;
  return cutocl_real_make(carries ? CUTOCL_TOP_BIT | sum >> 1 | (sum & 1) : sum,
                          exponent - 63 + carries, is_swapped ? b.is_negative : a.is_negative);
}

static ulong2 cutocl_full_product(ulong a, ulong b) { return (ulong2)(a * b, mul_hi(a, b)); }

static cutocl_real cutocl_real_product(cutocl_real a, cutocl_real b) {
  ulong2 product = cutocl_full_product(a.digits, b.digits);
  bool is_short = product.y < CUTOCL_TOP_BIT;
  ulong digits = is_short ? product.y << 1 | product.x >> 63 : product.y;
  return cutocl_real_make(digits | (product.x << is_short != 0),
                          a.exponent + b.exponent - 62 - is_short, a.is_negative != b.is_negative);
}

static CUTOCL_ROUTINE cutocl_real cutocl_real_add(cutocl_real a, cutocl_real b) {
  return cutocl_real_sum(a, b);
}

static cutocl_real cutocl_real_sub(cutocl_real a, cutocl_real b) {
  return cutocl_real_add(a, cutocl_real_signed(b, !b.is_negative));
}

static cutocl_real cutocl_real_plus(cutocl_real a, int n) {
  return cutocl_real_add(a, cutocl_real_of(n));
}

static CUTOCL_ROUTINE cutocl_real cutocl_real_mul(cutocl_real a, cutocl_real b) {
  return cutocl_real_product(a, b);
}

// a b + c with one rounding, for operands of at most 62 digits.
static cutocl_real cutocl_real_fma(cutocl_real a, cutocl_real b, cutocl_real c) {
  // Both terms get their top digit at bit 126, which leaves room for a carry.
  ulong2 product = cutocl_full_product(a.digits, b.digits >> 1);
  bool is_short = product.y >> 62 == 0, is_negative = a.is_negative != b.is_negative;
  product = cutocl_wide_shl(product, is_short);
  ulong2 addend = (ulong2)(0, c.digits >> 1);
  int exponent = a.exponent + b.exponent + !is_short;
  bool is_swapped =
      exponent != c.exponent ? exponent < c.exponent : cutocl_wide_less(product, addend);
  ulong2 large = is_swapped ? addend : product, small = is_swapped ? product : addend;
  uint gap = abs(exponent - c.exponent);
  ulong2 aligned = cutocl_wide_shr(small, gap);
  aligned.x |= !cutocl_wide_equal(cutocl_wide_shl(aligned, gap), small);
  return cutocl_real_from_wide(is_negative == c.is_negative ? cutocl_wide_add(large, aligned)
                                                            : cutocl_wide_sub(large, aligned),
                               max(exponent, c.exponent) - 126,
                               is_swapped ? c.is_negative : is_negative);
}

// Every estimate stays below the truth, so no remainder is negative; the first leaves a margin for
// any device's float division. `reciprocal` is 2^127 / divisor. b is not zero.
static CUTOCL_ROUTINE cutocl_real cutocl_real_div(cutocl_real a, cutocl_real b) {
  ulong divisor = b.digits;
  ulong reciprocal = (ulong)(uint)(0x1.ffffep62f / (float)(uint)(divisor >> 32)) << 32;
  reciprocal += mul_hi(reciprocal, (CUTOCL_TOP_BIT - 1 - mul_hi(divisor, reciprocal)) << 1);
  bool is_long = a.digits >= divisor;
  ulong2 dividend = cutocl_wide_shr((ulong2)(0, a.digits), is_long);
  ulong quotient = mul_hi(dividend.y, reciprocal) << 1;
  ulong2 rest = cutocl_wide_sub(dividend, cutocl_full_product(quotient, divisor));
  ulong step = mul_hi(cutocl_wide_shr(rest, 32).x, reciprocal) >> 31;
  rest = cutocl_wide_sub(rest, cutocl_full_product(step, divisor));
  bool is_behind = rest.y != 0 || rest.x >= divisor;
  return cutocl_real_make((quotient + step + is_behind) | (rest.x != (is_behind ? divisor : 0)),
                          a.exponent - b.exponent - 64 + is_long, a.is_negative != b.is_negative);
}

static ulong2 cutocl_square_rest(ulong2 square, ulong root) {
  return cutocl_wide_sub(square, cutocl_full_product(root, root));
}

// The root of |x|, by Newton's steps from below.
static CUTOCL_ROUTINE cutocl_real cutocl_real_sqrt(cutocl_real x) {
  if (x.digits == 0)
    return x;
  ulong2 square = cutocl_wide_shr((ulong2)(0, x.digits), ~x.exponent & 1);
  float estimate = sqrt((float)(uint)(square.y >> 32));
  ulong root = (ulong)(uint)(estimate * 0x1.ffffep15f) << 32;
  ulong reciprocal = (ulong)(uint)(0x1.ffffep46f / estimate) << 32;
  root += mul_hi(cutocl_square_rest(square, root).y, reciprocal);
  root += mul_hi(cutocl_square_rest(square, root).y, reciprocal);
  root += mul_hi(cutocl_wide_shr(cutocl_square_rest(square, root), 32).x, reciprocal) >> 32;
  root += cutocl_wide_less((ulong2)(root << 1, root >> 63), cutocl_square_rest(square, root));
  return cutocl_real_make(root | (root * root != square.x), (x.exponent >> 1) - 63, false);
}

// Horner's rule in fixed point, for |x| < 1 and sums within (-2, 2). The table holds the number of
// coefficients, and then each times 2^62, the highest first.
static CUTOCL_ROUTINE cutocl_real cutocl_real_polynomial(__constant long *table, cutocl_real x) {
  long fixed = cutocl_real_nearest(cutocl_real_scale(x, 63)), sum = 0;
  for (int i = 1; i <= table[0]; ++i)
    sum = table[i] + 2 * mul_hi(sum, fixed) + (sum != 0 && fixed != 0);
  return cutocl_real_scale(cutocl_real_of(sum), -62);
}
