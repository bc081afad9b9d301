// The driver's sin and cos for doubles branch between two polynomials by quadrant, and a warp runs
// both in turn. These run them side by side, and a sin and a cos of one angle share them.

// The rows interpolate (sin r - r) / r^3 and (cos r - 1) / r^2 at the seven Chebyshev nodes of
// r^2 in [0, (pi / 4)^2].
__constant double cutocl_sine_terms[2][7] = {
    {-0x1.ab17bdcbd3414p-41, 0x1.61217ee5cca1bp-33, -0x1.ae64541295cdfp-26, 0x1.71de3a54607a5p-19,
     -0x1.a01a01a019937p-13, 0x1.1111111111110p-7, -0x1.5555555555555p-3},
    {-0x1.8ff9bca27a304p-37, 0x1.1eea7efd95c58p-29, -0x1.27e4f8e47066ep-22, 0x1.a01a019de0f7cp-16,
     -0x1.6c16c16c15d77p-10, 0x1.5555555555551p-5, -0x1p-1}};

// The sine of x plus so many quarter turns, for x from 0 to 2^31.
static double cutocl_turned_sine(double x, uint quarters) {
  const double rounder = 0x1.8p52, rounded = fma(x, 0x1.45f306dc9c883p-1, rounder);
  const double k = rounder - rounded;
  // The three parts of pi / 2 hold 160 bits of it.
  const double r = fma(k, -0x1.f1976b7ed8fbcp-110,
                       fma(k, 0x1.1a62633145c07p-54, fma(k, 0x1.921fb54442d18p+0, x)));
  quarters += (uint)as_ulong(rounded);
  const double square = r * r, first = quarters & 1 ? 1 : r;
  double sine = cutocl_sine_terms[0][0], cosine = cutocl_sine_terms[1][0];
#pragma unroll
  for (int i = 1; i < 7; ++i) {
    sine = fma(sine, square, cutocl_sine_terms[0][i]);
    cosine = fma(cosine, square, cutocl_sine_terms[1][i]);
  }
  const double sum = quarters & 1 ? cosine : sine;
  return as_double(as_ulong(fma(sum, square * first, first)) ^ (ulong)(quarters & 2) << 62);
}

// Out of line, these leave a loop small enough to unroll.
static __attribute__((noinline, const)) double cutocl_far_sin(double x) { return sin(x); }
static __attribute__((noinline, const)) double cutocl_far_cos(double x) { return cos(x); }

CUTOCL_OVERLOAD(double, sin)(double x) {
  const double near = cutocl_turned_sine(fabs(x), as_ulong(x) >> 62 & 2);
  return fabs(x) < 0x1p31 ? near : cutocl_far_sin(x);
}

CUTOCL_OVERLOAD(double, cos)(double x) {
  const double near = cutocl_turned_sine(fabs(x), 1);
  return fabs(x) < 0x1p31 ? near : cutocl_far_cos(x);
}

CUTOCL_KEEP_OTHERS(CUTOCL_KEEP_UNARY, float, sin)
CUTOCL_KEEP_OTHERS(CUTOCL_KEEP_UNARY, float, cos)
#undef sin
#undef cos
#define sin cutocl_nvidia_sin
#define cos cutocl_nvidia_cos
