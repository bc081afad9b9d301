// The driver's double sin and cos branch between two polynomials by quadrant, so that a warp runs
// both. These run one, with coefficients from a table.
#include "core/nvidia_math.h"

namespace cutocl::runtime {
namespace {

// The coefficients interpolate (sin r - r) / r^3 and (cos r - 1) / r^2 at the seven Chebyshev nodes
// of r^2 in [0, (pi / 4)^2]. The three parts of pi / 2 hold 160 bits of it.
constexpr std::string_view kSineAndCosine = R"(#pragma OPENCL EXTENSION cl_khr_fp64 : enable
__constant double cutocl_sine_terms[2][7] = {
    {-0x1.ab17bdcbd3414p-41, 0x1.61217ee5cca1bp-33, -0x1.ae64541295cdfp-26, 0x1.71de3a54607a5p-19,
     -0x1.a01a01a019937p-13, 0x1.1111111111110p-7, -0x1.5555555555555p-3},
    {-0x1.8ff9bca27a304p-37, 0x1.1eea7efd95c58p-29, -0x1.27e4f8e47066ep-22, 0x1.a01a019de0f7cp-16,
     -0x1.6c16c16c15d77p-10, 0x1.5555555555551p-5, -0x1p-1}};

// The sine of x plus so many quarter turns, for x from 0 to 2^31.
static double cutocl_turned_sine(double x, uint quarters) {
  const double rounder = 0x1.8p52, rounded = fma(x, 0x1.45f306dc9c883p-1, rounder);
  const double k = rounder - rounded;
  const double r = fma(k, -0x1.f1976b7ed8fbcp-110,
                       fma(k, 0x1.1a62633145c07p-54, fma(k, 0x1.921fb54442d18p+0, x)));
  quarters += (uint)as_ulong(rounded);
  const double square = r * r, first = quarters & 1 ? 1 : r;
  double sum = cutocl_sine_terms[quarters & 1][0];
#pragma unroll
  for (int i = 1; i < 7; ++i)
    sum = fma(sum, square, cutocl_sine_terms[quarters & 1][i]);
  return as_double(as_ulong(fma(sum, square * first, first)) ^ (ulong)(quarters & 2) << 62);
}

#define CUTOCL_OVERLOAD(T, name) static T __attribute__((overloadable)) cutocl_nvidia_##name(T x)
CUTOCL_OVERLOAD(double, sin) {
  return fabs(x) < 0x1p31 ? cutocl_turned_sine(fabs(x), as_ulong(x) >> 62 & 2) : sin(x);
}
CUTOCL_OVERLOAD(double, cos) { return fabs(x) < 0x1p31 ? cutocl_turned_sine(fabs(x), 1) : cos(x); }
#define CUTOCL_KEEP(T) CUTOCL_OVERLOAD(T, sin) { return sin(x); } CUTOCL_OVERLOAD(T, cos) { return cos(x); }
#define CUTOCL_KEEP_WIDTH(n) CUTOCL_KEEP(float##n) CUTOCL_KEEP(double##n)
CUTOCL_KEEP(float) CUTOCL_KEEP_WIDTH(2) CUTOCL_KEEP_WIDTH(3) CUTOCL_KEEP_WIDTH(4)
CUTOCL_KEEP_WIDTH(8) CUTOCL_KEEP_WIDTH(16)
#undef sin
#undef cos
#define sin cutocl_nvidia_sin
#define cos cutocl_nvidia_cos
#line 1
)";

}  // namespace

std::string_view nvidia_math_for(std::string_view source) {
  const auto has = [&](std::string_view word) {
    return source.find(word) != std::string_view::npos;
  };
  return has("cl_khr_fp64") && (has("sin(") || has("cos(")) ? kSineAndCosine : "";
}

}  // namespace cutocl::runtime
