// 128-bit integers, which OpenCL C lacks. Each is a ulong2 with the low half in x.

static ulong2 cutocl_wide_from_ulong(ulong a) { return (ulong2)(a, 0); }

static ulong2 cutocl_wide_from_long(long a) { return (ulong2)(a, a >> 63); }

static bool cutocl_wide_equal(ulong2 a, ulong2 b) { return a.x == b.x && a.y == b.y; }

static bool cutocl_wide_less(ulong2 a, ulong2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

static bool cutocl_wide_less_signed(ulong2 a, ulong2 b) {
  return a.y != b.y ? (long)a.y < (long)b.y : a.x < b.x;
}

static ulong2 cutocl_wide_add(ulong2 a, ulong2 b) {
  return (ulong2)(a.x + b.x, a.y + b.y + (a.x + b.x < a.x));
}

static ulong2 cutocl_wide_sub(ulong2 a, ulong2 b) {
  return (ulong2)(a.x - b.x, a.y - b.y - (a.x < b.x));
}

static ulong2 cutocl_wide_mul(ulong2 a, ulong2 b) {
  return (ulong2)(a.x * b.x, mul_hi(a.x, b.x) + a.x * b.y + a.y * b.x);
}

// Two steps keep the shift of the bits that change halves below 64.
static ulong2 cutocl_wide_shl(ulong2 a, uint count) {
  if (count >= 64)
    return (ulong2)(0, count < 128 ? a.x << (count - 64) : 0);
  return (ulong2)(a.x << count, a.y << count | a.x >> 1 >> (63 - count));
}

static ulong2 cutocl_wide_shr(ulong2 a, uint count) {
  if (count >= 64)
    return (ulong2)(count < 128 ? a.y >> (count - 64) : 0, 0);
  return (ulong2)(a.x >> count | a.y << 1 << (63 - count), a.y >> count);
}

static ulong2 cutocl_wide_shr_signed(ulong2 a, uint count) {
  return (long)a.y < 0 ? ~cutocl_wide_shr(~a, count) : cutocl_wide_shr(a, count);
}

static int cutocl_wide_length(ulong2 a) { return a.y != 0 ? 128 - clz(a.y) : 64 - clz(a.x); }

static ulong2 cutocl_wide_div(ulong2 a, ulong2 b) {
  if (a.y == 0 && b.y == 0)
    return (ulong2)(a.x / b.x, 0);
  ulong2 quotient = 0;
  for (int bit = cutocl_wide_length(a) - cutocl_wide_length(b); bit >= 0; --bit) {
    ulong2 part = cutocl_wide_shl(b, bit);
    quotient = cutocl_wide_shl(quotient, 1);
    if (!cutocl_wide_less(a, part)) {
      a = cutocl_wide_sub(a, part);
      quotient.x |= 1;
    }
  }
  return quotient;
}

static ulong2 cutocl_wide_rem(ulong2 a, ulong2 b) {
  return cutocl_wide_sub(a, cutocl_wide_mul(cutocl_wide_div(a, b), b));
}

// -a if `sign` is negative, and else a.
static ulong2 cutocl_wide_times_sign(ulong2 a, long sign) {
  return sign < 0 ? cutocl_wide_sub((ulong2)0, a) : a;
}

static ulong2 cutocl_wide_div_signed(ulong2 a, ulong2 b) {
  ulong2 quotient = cutocl_wide_div(cutocl_wide_times_sign(a, a.y), cutocl_wide_times_sign(b, b.y));
  return cutocl_wide_times_sign(quotient, a.y ^ b.y);
}

static ulong2 cutocl_wide_rem_signed(ulong2 a, ulong2 b) {
  return cutocl_wide_sub(a, cutocl_wide_mul(cutocl_wide_div_signed(a, b), b));
}

// The lowest of the top 64 bits stands for all that are dropped, so that it is rounded only once.
static TYPE cutocl_wide_to_TYPE(ulong2 a) {
  int dropped = max(cutocl_wide_length(a) - 64, 0);
  ulong2 top = cutocl_wide_shr(a, dropped);
  return ldexp((TYPE)(top.x | !cutocl_wide_equal(cutocl_wide_shl(top, dropped), a)), dropped);
}

static TYPE cutocl_wide_signed_to_TYPE(ulong2 a) {
  TYPE magnitude = cutocl_wide_to_TYPE(cutocl_wide_times_sign(a, a.y));
  return (long)a.y < 0 ? -magnitude : magnitude;
}

static ulong2 cutocl_wide_truncate_TYPE(TYPE a) {
  TYPE high = trunc(ldexp(fabs(a), -64));
  ulong2 magnitude = (ulong2)(convert_ulong_sat(fabs(a) - ldexp(high, 64)), convert_ulong_sat(high));
  return cutocl_wide_times_sign(magnitude, a < 0 ? -1 : 1);
}
