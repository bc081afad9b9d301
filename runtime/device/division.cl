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

// A zero, an infinity or a NaN as it is, and 1 with the sign of any other float.
static float cutocl_float_class(float value) {
  bool is_ordinary = (as_uint(value) << 1) - 1 < 0xfeffffff;
  return is_ordinary ? as_float((as_uint(value) & 0x80000000) | 0x3f800000) : value;
}

static float cutocl_corrected_divide(float a, float b) {
  float special = cutocl_float_class(a) / cutocl_float_class(b);
  if (!isnormal(special))
    return special;
  int2 over = cutocl_float_parts(a), under = cutocl_float_parts(b);
  bool is_short = over.x < under.x;
  uint dividend = over.x << is_short, divisor = under.x;
  float reciprocal = 1.0f / divisor;
  uint quotient = dividend * reciprocal * 0x1p24f;
  quotient += (int)rint((int)((dividend << 24) - quotient * divisor) * reciprocal);
  float result = cutocl_round_to_float(quotient, (dividend << 24) - quotient * divisor,
                                       over.y - under.y - is_short + 127);
  return as_float(as_uint(result) | (as_uint(special) & 0x80000000));
}

static float cutocl_corrected_sqrt(float x) {
  if (as_uint(x) - 1 >= 0x7f7fffff)
    return sqrt(cutocl_float_class(x));
  int2 parts = cutocl_float_parts(x);
  uint square = parts.x << (~parts.y & 1);
  uint root = sqrt(square * 0x1p25f);
  root += (int)rint((int)((square << 25) - root * root) / (2.0f * root));
  return cutocl_round_to_float(root, (square << 25) - root * root, (parts.y + 127) >> 1);
}
