// The exact operations give the host's bits, in each direction of rounding.
// expected from: the host's arithmetic and C library
#include "operands.h"

#include <gtest/gtest.h>

#include <cfenv>
#include <functional>
#include <ostream>

using cutocl::test::Bits;

extern "C" {
Bits cutocl_soft_add(Bits, Bits, char), cutocl_soft_mul(Bits, Bits, char),
    cutocl_soft_div(Bits, Bits, char), cutocl_soft_fma(Bits, Bits, Bits, char),
    cutocl_soft_sqrt(Bits, char), cutocl_soft_integral(Bits, char), cutocl_soft_round(Bits),
    cutocl_soft_from_long(long, char), cutocl_soft_from_ulong(Bits, char),
    cutocl_soft_from_float(float), cutocl_soft_convert_ulong(Bits, char),
    cutocl_soft_fmod(Bits, Bits), cutocl_soft_remquo_SPACE(Bits, Bits, int *),
    cutocl_soft_nextafter(Bits, Bits), cutocl_soft_fdim(Bits, Bits), cutocl_soft_fmin(Bits, Bits),
    cutocl_soft_fmax(Bits, Bits), cutocl_soft_ldexp(Bits, int), cutocl_soft_logb(Bits),
    cutocl_soft_frexp_SPACE(Bits, int *), cutocl_soft_modf_SPACE(Bits, Bits *);
long cutocl_soft_convert_long(Bits, char);
float cutocl_soft_convert_float(Bits, char), cutocl_corrected_divide(float, float),
    cutocl_corrected_sqrt(float);
bool cutocl_soft_isequal(Bits, Bits), cutocl_soft_isless(Bits, Bits),
    cutocl_soft_islessequal(Bits, Bits), cutocl_soft_islessgreater(Bits, Bits),
    cutocl_soft_isnormal(Bits);
}

namespace cutocl::test {
namespace {

/// Which NaN an operation gives is left open.
Bits canonical(double x) { return std::isnan(x) ? 1 + bits(INFINITY) : bits(x); }

struct Case {
  volatile double a = 0, b = 0, c = 0;  // so that they are read once the rounding is set
  char direction = 'n';
  Bits x = 0, y = 0, z = 0;

  friend std::ostream &operator<<(std::ostream &out, const Case &t) {
    return out << std::hexfloat << t.a << ' ' << t.b << ' ' << t.c << ' ' << t.direction;
  }
};

/// Gives `check` each pair of edges and then random operands, until one fails.
void for_operands(std::string_view directions, const std::function<void(const Case &)> &check) {
  constexpr std::array kModes = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  const size_t count = edges().size(), total = count * count + operand_count();
  Operands operands;
  for (size_t i = 0; i < total && !testing::Test::HasFailure(); ++i) {
    const bool is_edge = i < count * count;
    const double a = is_edge ? edges()[i / count] : operands.any();
    const double b = is_edge ? edges()[i % count] : operands.beside(a), c = operands.beside(a * b);
    for (const char direction : directions) {
      std::fesetround(kModes.at(std::string_view("nzud").find(direction)));
      check({a, b, c, direction, bits(a), bits(b), bits(c)});
    }
    std::fesetround(FE_TONEAREST);
  }
}

#define EXPECT_NUMBER(ours, hosts) EXPECT_EQ(canonical(number(ours)), canonical(hosts)) << t

TEST(SoftDoubles, Arithmetic) {
  for_operands("nzud", [](const Case &t) {
    EXPECT_NUMBER(cutocl_soft_add(t.x, t.y, t.direction), t.a + t.b);
    EXPECT_NUMBER(cutocl_soft_mul(t.x, t.y, t.direction), t.a * t.b);
    EXPECT_NUMBER(cutocl_soft_div(t.x, t.y, t.direction), t.a / t.b);
    EXPECT_NUMBER(cutocl_soft_fma(t.x, t.y, t.z, t.direction), std::fma(t.a, t.b, t.c));
    EXPECT_NUMBER(cutocl_soft_sqrt(t.x, t.direction), std::sqrt(t.a));
    // Quotients and roots that are exact, or all but.
    const volatile double product = t.a * t.b, square = t.a * t.a;
    EXPECT_NUMBER(cutocl_soft_div(bits(product), t.y, t.direction), product / t.b);
    EXPECT_NUMBER(cutocl_soft_sqrt(bits(square), t.direction), std::sqrt(square));
  });
}

template <class Integer> Integer saturated(double whole) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(whole))
    return 0;
  if (whole >= std::ldexp(1, Limits::digits))
    return Limits::max();
  return whole <= Limits::min() ? Limits::min() : static_cast<Integer>(whole);
}

TEST(SoftDoubles, Conversions) {
  for_operands("nzud", [](const Case &t) {
    const double whole = std::nearbyint(t.a);
    EXPECT_NUMBER(cutocl_soft_integral(t.x, t.direction), whole);
    EXPECT_EQ(cutocl_soft_convert_long(t.x, t.direction), saturated<long>(whole)) << t;
    EXPECT_EQ(cutocl_soft_convert_ulong(t.x, t.direction), saturated<Bits>(whole)) << t;
    const volatile auto single = static_cast<float>(t.a);
    EXPECT_NUMBER(bits(cutocl_soft_convert_float(t.x, t.direction)), single);
    EXPECT_NUMBER(cutocl_soft_from_float(single), single);
    const Bits digits = std::rotl(t.x, 12) >> t.y % 16;
    const auto integer = static_cast<long>(digits);
    EXPECT_NUMBER(cutocl_soft_from_ulong(digits, t.direction), static_cast<double>(digits));
    EXPECT_NUMBER(cutocl_soft_from_long(integer, t.direction), static_cast<double>(integer));
  });
}

TEST(SoftDoubles, Comparisons) {
  for_operands("n", [](const Case &t) {
    EXPECT_EQ(cutocl_soft_isequal(t.x, t.y), t.a == t.b) << t;
    EXPECT_EQ(cutocl_soft_isless(t.x, t.y), t.a < t.b) << t;
    EXPECT_EQ(cutocl_soft_islessequal(t.x, t.y), t.a <= t.b) << t;
    EXPECT_EQ(cutocl_soft_islessgreater(t.x, t.y), std::islessgreater(t.a, t.b)) << t;
    EXPECT_EQ(cutocl_soft_isnormal(t.x), std::isnormal(t.a)) << t;
    const bool is_first = std::isnan(t.b) || (!std::isnan(t.a) && std::strong_order(t.a, t.b) < 0);
    const bool are_numbers = !std::isunordered(t.a, t.b);
    EXPECT_NUMBER(cutocl_soft_fmin(t.x, t.y), is_first ? t.a : t.b);
    EXPECT_NUMBER(cutocl_soft_fmax(t.x, t.y), is_first != are_numbers ? t.a : t.b);
    EXPECT_NUMBER(cutocl_soft_fdim(t.x, t.y), std::fdim(t.a, t.b));
    EXPECT_NUMBER(cutocl_soft_nextafter(t.x, t.y), std::nextafter(t.a, t.b));
  });
}

TEST(SoftDoubles, Parts) {
  for_operands("n", [](const Case &t) {
    int ours = 0, hosts = 0;
    EXPECT_NUMBER(cutocl_soft_fmod(t.x, t.y), std::fmod(t.a, t.b));
    EXPECT_NUMBER(cutocl_soft_remquo_SPACE(t.x, t.y, &ours), std::remquo(t.a, t.b, &hosts));
    EXPECT_EQ(ours, hosts % 8) << t;
    EXPECT_NUMBER(cutocl_soft_frexp_SPACE(t.x, &ours), std::frexp(t.a, &hosts));
    EXPECT_EQ(ours, hosts) << t;
    const int count = static_cast<int>(t.y) >> t.z % 32;
    EXPECT_NUMBER(cutocl_soft_ldexp(t.x, count), std::ldexp(t.a, count));
    EXPECT_NUMBER(cutocl_soft_logb(t.x), std::logb(t.a));
    EXPECT_NUMBER(cutocl_soft_round(t.x), std::round(t.a));
    Bits our_whole = 0;
    double whole = 0;
    EXPECT_NUMBER(cutocl_soft_modf_SPACE(t.x, &our_whole), std::modf(t.a, &whole));
    EXPECT_NUMBER(our_whole, whole);
  });
}

TEST(CorrectedFloats, DivideAndRoot) {
  for_operands("n", [](const Case &t) {
    const auto check = [&](float a, float b) {
      EXPECT_NUMBER(bits(cutocl_corrected_divide(a, b)), a / b);
      EXPECT_NUMBER(bits(cutocl_corrected_sqrt(a)), std::sqrt(a));
    };
    check(static_cast<float>(t.a), static_cast<float>(t.b));
    check(std::bit_cast<float>(static_cast<std::uint32_t>(t.x >> 20)),
          std::bit_cast<float>(static_cast<std::uint32_t>(t.y >> 20)));
  });
}

}  // namespace
}  // namespace cutocl::test
