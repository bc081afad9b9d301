// PTX's conversions to narrow types, and its modifiers on reals of 16 bits, which are half
// precision or, with `is_bfloat`, bfloat16.

// Of the two floats round a number, the odd one, which can be rounded again without harm.
static float cutocl_ptx_odd(float below, float above) { return as_uint(below) & 1 ? below : above; }

// Rounds towards zero ('z'), minus infinity ('m') or plus infinity ('p').
static uint cutocl_ptx_narrow(float x, bool is_bfloat, char rounding) {
  ushort nearest = is_bfloat ? cutocl_bfloat_from_float(x) : cutocl_half_from_float(x);
  float value = is_bfloat ? cutocl_bfloat_to_float(nearest) : cutocl_half_to_float(nearest);
  if (isnan(x) || as_uint(value) == as_uint(x))
    return nearest;
  return nearest + (rounding == (signbit(x) ? 'm' : 'p')) - (as_uint(value) > as_uint(x));
}

static uint cutocl_ptx_limit_half(ushort bits, bool is_bfloat, char how) {
  uint infinity = is_bfloat ? 0x7f80 : 0x7c00, magnitude = bits & 0x7fff, sign = bits & 0x8000;
  if (magnitude > infinity)
    return how == 's' ? 0 : 0x7fff;
  switch (how) {
  case 'a':
    return magnitude;
  case 'n':
    return bits ^ 0x8000;
  case 'f':
    return bits - (magnitude == infinity);
  case 'z':
    return bits & infinity ? bits : sign;
  default:
    return sign ? 0 : min(magnitude, how == 's' ? infinity & 0x3fff : infinity);
  }
}

// Applies abs ('a'), neg ('n'), .satfinite ('f'), .ftz ('z'), .sat ('s') or .relu ('r') to a pair.
static uint cutocl_ptx_limit(uint pair, bool is_bfloat, char how) {
  return cutocl_ptx_limit_half(pair >> 16, is_bfloat, how) << 16 |
         cutocl_ptx_limit_half(pair, is_bfloat, how);
}

// The minima or maxima of two pairs. With `by_magnitude`, the sign is that of the product.
static uint cutocl_ptx_choose(uint first, uint second, bool is_bfloat, bool takes_greater,
                              bool keeps_nan, bool by_magnitude) {
  uint infinity = is_bfloat ? 0x7f80 : 0x7c00, mask = by_magnitude ? 0x7fff : 0xffff, pair = 0;
#pragma unroll
  for (uint shift = 0; shift < 32; shift += 16) {
    uint a = first >> shift & mask, b = second >> shift & mask;
    bool a_is_nan = (a & 0x7fff) > infinity, b_is_nan = (b & 0x7fff) > infinity;
    bool is_greater = (a | b) & 0x8000 ? a < b : a > b;
    uint chosen = b_is_nan || (!a_is_nan && is_greater == takes_greater) ? a : b;
    chosen |= (first ^ second) >> shift & 0x8000 & ~mask;
    pair |= (a_is_nan + b_is_nan + keeps_nan > 1 ? 0x7fff : chosen) << shift;
  }
  return pair;
}

// Keeps 10 bits of the fraction: to nearest even ('n'), to nearest and away ('a'), or cut ('z').
static uint cutocl_ptx_tf32(float x, char rounding, bool stays_finite) {
  uint bits = as_uint(x);
  if (isnan(x) && rounding != 'a')
    return 0x7fffe000;
  if (isfinite(x))
    bits += rounding == 'a' ? 0x1000 : rounding == 'n' ? 0xfff + (bits >> 13 & 1) : 0;
  bits &= ~0x1fffu;
  // The hardware takes this step down from a NaN too.
  return stays_finite && !isfinite(as_float(bits)) ? bits - 0x2000 : bits;
}

// Saturates `high` and `low` to so many bits each, and puts `rest` above them.
static uint cutocl_ptx_pack(int high, int low, uint rest, int bits, bool is_signed) {
  int mask = (1 << bits) - 1, least = is_signed ? -(1 << (bits - 1)) : 0;
  rest = rest << bits | (clamp(high, least, least + mask) & mask);
  return rest << bits | (clamp(low, least, least + mask) & mask);
}
