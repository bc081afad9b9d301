// Correctly rounded float division and square root, for devices whose own are a few places off.
// The device's result on the operands' digits is an estimate, which an exact remainder in integers
// corrects. Subnormal operands and results are right even where the device flushes them.

// A float's magnitude as x * 2^(y - 150), where x has 24 digits or is 0.
static int2 cutocl_float_parts(float value) {
  int bits = as_int(value) & INT_MAX, field = max(bits >> 23, 1);
  int digits = bits - ((field - 1) << 23), zeros = clz(digits) - 8;
  return (int2)(digits << zeros, field - zeros);
}

// Rounds `digits`, of which there are 25, to a float with the biased exponent. The exact value has
// the sign of `rest` more, and less than one in size.
static float cutocl_round_to_float(uint digits, int rest, int exponent) {
  uint odd = (digits - (rest < 0)) << 1 | (rest != 0);
  int lost = min(max(3 - exponent, 2), 31);
  uint kept = (odd + (1u << (lost - 1)) - 1 + (odd >> lost & 1)) >> lost;
  return as_float(exponent > 254 ? 0x7f800000 : ((max(exponent, 1) - 1) << 23) + kept);
}

// Neither zero, infinite nor NaN.
static bool cutocl_is_ordinary(float value) { return (as_uint(value) << 1) - 1 < 0xfeffffff; }

// Gives the same special results as `value`, and cannot be flushed.
static float cutocl_float_class(float value) {
  return cutocl_is_ordinary(value) ? as_float((as_int(value) & INT_MIN) | 0x3f800000) : value;
}

static int cutocl_small_nearest(float value) { return (int)(value + 256.5f) - 256; }

static float cutocl_corrected_divide(float a, float b) {
  if (as_uint(b) << 1 == 0)  // llvmpipe drops a division by what it knows to be zero
    return cutocl_float_class(a) * as_float(as_uint(b) | 0x7f800000);
  if (!cutocl_is_ordinary(a) || !cutocl_is_ordinary(b))
    return cutocl_float_class(a) / cutocl_float_class(b);
  int2 over = cutocl_float_parts(a), under = cutocl_float_parts(b);
  bool is_short = over.x < under.x;
  int dividend = over.x << is_short;
  uint divisor = under.x, scaled = (uint)dividend << 24;
  float reciprocal = 1.0f / under.x;
  int quotient = dividend * reciprocal * 0x1p24f;
  quotient += cutocl_small_nearest((int)(scaled - quotient * divisor) * reciprocal);
  float result = cutocl_round_to_float(quotient, scaled - quotient * divisor,
                                       over.y - under.y - is_short + 127);
  return as_float(as_int(result) | ((as_int(a) ^ as_int(b)) & INT_MIN));
}

static float cutocl_corrected_sqrt(float x) {
  if (as_uint(x) - 1 >= 0x7f7fffff)
    return sqrt(cutocl_float_class(x));
  int2 parts = cutocl_float_parts(x);
  int square = parts.x << (~parts.y & 1);
  float estimate = sqrt(square * 0x1p25f);
  uint root = (int)estimate, scaled = (uint)square << 25;
  root += cutocl_small_nearest((int)(scaled - root * root) * (0.5f / estimate));
  return cutocl_round_to_float(root, scaled - root * root, (parts.y + 127) >> 1);
}

#ifdef CUTOCL_ROUGH_DIVISION
#define cutocl_rounded_divide cutocl_corrected_divide
#else
#define cutocl_rounded_divide(a, b) ((a) / (b))
#endif

#ifdef CUTOCL_ROUGH_DIVISION
#define cutocl_rounded_sqrt cutocl_corrected_sqrt
#else
#define cutocl_rounded_sqrt sqrt
#endif
