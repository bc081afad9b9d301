// The math functions are within one last place, which no bound that CUDA states is below, and give
// C's special values.
// expected from: the host's C library, in long double
#include "operands.h"

#include <gtest/gtest.h>

#include <numbers>

using cutocl::test::Bits;

// Each with the exponents between which it does something of interest.
#define CUTOCL_UNARY_FUNCTIONS(row)                                                                \
  row(exp, -8, 9) row(exp2, -8, 10) row(exp10, -8, 8) row(expm1, -8, 9) row(log, -2, 1)            \
      row(log2, -2, 1) row(log10, -2, 1) row(log1p, -8, 2) row(cbrt, -3, 3) row(rsqrt, -3, 3)      \
          row(sinh, -8, 9) row(cosh, -8, 9) row(tanh, -8, 5) row(asinh, -8, 4) row(acosh, 0, 2)    \
              row(atanh, -8, -1) row(sin, -4, 30) row(cos, -4, 30) row(tan, -4, 30)                \
                  row(sinpi, -4, 54) row(cospi, -4, 54) row(asin, -4, -1) row(acos, -4, -1)        \
                      row(atan, -4, 4) row(erf, -4, 2) row(erfc, -4, 4) row(lgamma, -3, 6)         \
                          row(tgamma, -3, 7)

#define CUTOCL_DECLARE(name, ...) Bits cutocl_soft_##name(Bits);
extern "C" {
CUTOCL_UNARY_FUNCTIONS(CUTOCL_DECLARE)
Bits cutocl_soft_pow(Bits, Bits), cutocl_soft_atan2(Bits, Bits), cutocl_soft_hypot(Bits, Bits);
}

namespace cutocl::test {
namespace {

using Long = long double;

Long rsqrtl(Long x) { return 1 / std::sqrt(x); }

Long sinpil(Long x) {
  Long rest = std::remainder(x, 2.0L);
  rest = std::abs(rest) > 0.5 ? std::copysign(1.0L, rest) - rest : rest;
  return rest == 0 ? std::copysign(0.0L, x) : std::sin(std::numbers::pi_v<Long> * rest);
}

Long cospil(Long x) { return sinpil(0.5L - std::abs(std::remainder(x, 2.0L))); }

/// In last places of a double.
double error_of(Bits result, Long exact) {
  const double ours = number(result), nearest = static_cast<double>(exact);
  if (std::isnan(ours) || std::isnan(nearest))
    return std::isnan(ours) && std::isnan(nearest) ? 0 : INFINITY;
  if (std::isinf(nearest) || exact == 0 || std::signbit(ours) != std::signbit(nearest))
    return result == bits(nearest) ? 0 : INFINITY;
  return static_cast<double>(
      std::ldexp(std::abs(ours - exact), 52 - std::max(std::ilogb(exact), -1022)));
}

class Worst {
public:
  void add(double error, double x, double y = 0) {
    if (error > error_)
      std::tie(error_, x_, y_) = std::tuple(error, x, y);
  }

  void expect_below(double bound, const char *name) const {
    std::printf("%s %.3f\n", name, error_);
    EXPECT_LT(error_, bound) << name << " at " << std::hexfloat << x_ << ' ' << y_;
  }

private:
  double error_ = 0, x_ = 0, y_ = 0;
};

void check_unary(std::string_view name, Bits (*ours)(Bits), Long (*exact)(Long), int lowest,
                 int highest) {
  Worst worst;
  const auto check = [&](double x) {
    // CUDA states no bound among the zeros.
    if (name != "lgamma" || x < -23.0001 || x > -2.2637)
      worst.add(error_of(ours(bits(x)), exact(x)), x);
  };
  std::ranges::for_each(edges(), check);
  check(0x1.6ac5b262ca1ffp849);  // all but a multiple of a right angle
  Operands operands;
  for (long i = 0; i < operand_count(); ++i)
    check(i % 4 == 0 ? operands.any() : operands.within(lowest, highest));
  // CUDA allows tgamma 10.
  worst.expect_below(name == "tgamma" ? 4 : 1, name.data());
}

TEST(SoftMath, OfOneOperand){
#define CUTOCL_CHECK(name, ...) check_unary(#name, cutocl_soft_##name, name##l, __VA_ARGS__);
    CUTOCL_UNARY_FUNCTIONS(CUTOCL_CHECK)}

TEST(SoftMath, OfTwoOperands) {
  Worst power, angle, length;
  const auto check = [&](double x, double y) {
    // On x86, powl takes -2^63 for an odd number.
    const Long exact = std::abs(y) == 0x1p63 ? std::pow(x, y) : powl(x, y);
    power.add(error_of(cutocl_soft_pow(bits(x), bits(y)), exact), x, y);
    angle.add(error_of(cutocl_soft_atan2(bits(x), bits(y)), atan2l(x, y)), x, y);
    length.add(error_of(cutocl_soft_hypot(bits(x), bits(y)), hypotl(x, y)), x, y);
  };
  for (const double x : edges())
    for (const double y : edges())
      check(x, y);
  Operands operands;
  for (long i = 0; i < operand_count(); ++i) {
    const double x = i % 2 == 0 ? operands.any() : operands.within(-2, 1);
    // The largest powers magnify the logarithm's error most.
    const double y = operands.within(6, 9) / std::log2(std::abs(x));
    check(x, i % 3 == 0 ? operands.beside(x) : x < 0 ? std::round(y) : y);
  }
  power.expect_below(1, "pow");
  angle.expect_below(1, "atan2");
  length.expect_below(1, "hypot");
}

TEST(SoftMath, WholeResultsAreExact) {
  double factorial = 1, power = 1;
  for (int n = 1; n <= 22; ++n) {
    EXPECT_EQ(number(cutocl_soft_tgamma(bits(n + 1))), factorial *= n);
    EXPECT_EQ(number(cutocl_soft_pow(bits(10), bits(n))), power *= 10);
    EXPECT_EQ(number(cutocl_soft_log10(bits(power))), n);
    EXPECT_EQ(number(cutocl_soft_cbrt(bits(n * n * n))), n);
  }
  for (int n = -1074; n < 1024; ++n) {
    EXPECT_EQ(number(cutocl_soft_exp2(bits(n))), std::ldexp(1, n));
    EXPECT_EQ(number(cutocl_soft_log2(bits(std::ldexp(1, n)))), n);
  }
}

}  // namespace
}  // namespace cutocl::test
