// The driver's sin and cos for doubles branch between two polynomials by quadrant, and a warp runs
// both in turn. These have no such branch.

// Two rows of eight, which interpolate (sin r - r) / r^3 and (cos r - 1) / r^2 at the seven
// Chebyshev nodes of r^2 in [0, (pi / 4)^2].
#define CUTOCL_SINE_TERMS(X) \
  X(-7.5866910941979582e-13) X(1.6058531516797758e-10) X(-2.5052106231802837e-08) \
  X(2.7557319219337312e-06) X(-1.9841269841265063e-04) X(8.3333333333333315e-03) \
  X(-1.6666666666666666e-01) X(0.0) \
  X(-1.1367988423294987e-11) X(2.0875886564482672e-09) X(-2.7557315565246819e-07) \
  X(2.4801587293690305e-05) X(-1.3888888888880771e-03) X(4.1666666666666637e-02) \
  X(-5.0000000000000000e-01) X(0.0)

#ifdef CUTOCL_SINE_OR_COSINE_ALONE
// Reads one row from global memory, which OpenCL C 1.2 cannot declare. Constant memory would serve
// the two rows in turn.
#define CUTOCL_TERM(term) #term ", "
static double cutocl_sine_polynomial(double square, uint row) {
  __global const double *table;
  __asm__("{ .global .align 16 .f64 terms[17] = {" CUTOCL_SINE_TERMS(CUTOCL_TERM) "0.0};"
          "mov.u64 %0, terms; }" : "=l"(table));
  double sum = 0;
#pragma unroll
  for (int i = 0; i < 7; i += 2) {
    double first, second;
    __asm__("ld.global.nc.v2.f64 {%0, %1}, [%2];"
            : "=d"(first), "=d"(second) : "l"(table + 8 * row + i));
    sum = i == 0 ? first : fma(sum, square, first);
    sum = i == 6 ? sum : fma(sum, square, second);
  }
  return sum;
}
#else
// Runs both rows, so that the sine and the cosine of one angle share all their work.
#define CUTOCL_TERM(term) term,
__constant double cutocl_sine_terms[16] = {CUTOCL_SINE_TERMS(CUTOCL_TERM)};
static double cutocl_sine_polynomial(double square, uint row) {
  double sine = cutocl_sine_terms[0], cosine = cutocl_sine_terms[8];
#pragma unroll
  for (int i = 1; i < 7; ++i) {
    sine = fma(sine, square, cutocl_sine_terms[i]);
    cosine = fma(cosine, square, cutocl_sine_terms[8 + i]);
  }
  return row ? cosine : sine;
}
#endif

// The sine of x plus so many quarter turns, for x from 0 to 2^31.
static double cutocl_turned_sine(double x, uint quarters) {
  const double rounder = 0x1.8p52, rounded = fma(x, 0x1.45f306dc9c883p-1, rounder);
  const double k = rounder - rounded;
  // The three parts of pi / 2 hold 160 bits of it.
  const double r = fma(k, -0x1.f1976b7ed8fbcp-110,
                       fma(k, 0x1.1a62633145c07p-54, fma(k, 0x1.921fb54442d18p+0, x)));
  quarters += (uint)as_ulong(rounded);
  const double square = r * r, first = quarters & 1 ? 1 : r;
  const double sum = cutocl_sine_polynomial(square, quarters & 1);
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
#define sin cutocl_own_sin
#define cos cutocl_own_cos
