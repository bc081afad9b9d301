// Replaces the driver's erfc for floats, which is up to 36 ulp off, its lgamma for floats, which is
// infinite just below zero, and its tgamma, which is the exponential of a rounded lgamma.

// From 1 on, erfc(x) exp(x^2) (x + 2) is a polynomial in t, fitted by least squares.
CUTOCL_OVERLOAD(float, erfc)(float x) {
  if (!(x > 1 && x < 10.2f))
    return erfc(x);
  const float t = (x - 2) / (x + 2);
  float scaled = -0.000305941736f * t - 0.00103495619f;
  scaled = scaled * t + 0.00305051589f;
  scaled = scaled * t + 0.00652125198f;
  scaled = scaled * t - 0.0215113703f;
  scaled = scaled * t - 0.036444854f;
  scaled = scaled * t + 0.279472202f;
  scaled = scaled * t - 0.687160671f;
  scaled = scaled * t + 1.02158272f;
  const float head = as_float(as_uint(x) & 0xfffff000);  // whose square is exact
  scaled /= x + 2;
  scaled += scaled * expm1((head - x) * (head + x));
  // The driver's exp has no subnormal results.
  return x < 9 ? scaled * exp(-head * head) : scaled * exp(32 - head * head) * 1.26641655e-14f;
}
CUTOCL_IF_DOUBLES(CUTOCL_KEEP_UNARY(double, erfc))
CUTOCL_KEEP_VECTORS(CUTOCL_KEEP_UNARY, erfc)

CUTOCL_OVERLOAD(float, lgamma)(float x) { return lgamma(x > -0x1p-30f ? fabs(x) : x); }
CUTOCL_IF_DOUBLES(CUTOCL_KEEP_UNARY(double, lgamma))
CUTOCL_KEEP_VECTORS(CUTOCL_KEEP_UNARY, lgamma)

CUTOCL_OVERLOAD(float, tgamma)(float x) {
  return cutocl_own_soft_convert_float(cutocl_own_soft_tgamma(cutocl_own_soft_from_float(x)), 'n');
}
#ifdef cl_khr_fp64
CUTOCL_OVERLOAD(double, tgamma)(double x) { return as_double(cutocl_own_soft_tgamma(as_ulong(x))); }
#endif
CUTOCL_KEEP_VECTORS(CUTOCL_KEEP_UNARY, tgamma)

#define erfc cutocl_own_erfc
#define lgamma cutocl_own_lgamma
#define tgamma cutocl_own_tgamma
