// Stands before a module's source where the driver's exp is a call, which keeps a loop from being
// vectorised. This one is within 1.1 ulp, and has no branch.
static __attribute__((overloadable, always_inline)) float cutocl_inline_exp(float x) {
  x = x < -104 ? -104 : x > 89 ? 89 : x;
  // With x = n ln 2 + r, adding the constant rounds n and leaves it in the last bits.
  const float shifted = x * M_LOG2E_F + 0x1.8p23f, n = shifted - 0x1.8p23f;
  const float r = x - n * 0x1.62e4p-1f - n * 0x1.7f7d1cp-20f;
  float series = r * (1.0f / 5040) + 1.0f / 720;
  series = series * r + 1.0f / 120;
  series = series * r + 1.0f / 24;
  series = series * r + 1.0f / 6;
  series = series * r + 0.5f;
  series = series * r * r + r + 1;
  // Two factors, since 2^n alone may be out of range.
  const uint exponents = as_uint(shifted) - as_uint(0x1.8p23f) + 2 * 127, first = exponents / 2;
  return series * as_float(first << 23) * as_float((exponents - first) << 23);
}
#ifdef cl_khr_fp64
static __attribute__((overloadable)) double cutocl_inline_exp(double x) { return exp(x); }
#endif
#undef exp
#define exp cutocl_inline_exp
#line 1
