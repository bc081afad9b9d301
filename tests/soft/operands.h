// Operands that find the faults of software arithmetic: edges, long runs of equal bits, and
// neighbours that cancel.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <random>
#include <vector>

namespace cutocl::test {

using Bits = std::uint64_t;

inline Bits bits(double x) { return std::bit_cast<Bits>(x); }
inline double number(Bits x) { return std::bit_cast<double>(x); }

inline long operand_count() {
  const char *text = std::getenv("CUTOCL_TEST_OPERANDS");
  return text != nullptr ? std::atol(text) : 40'000;
}

inline const std::vector<double> &edges() {
  static const std::vector<double> all = [] {
    using Limits = std::numeric_limits<double>;
    std::vector<double> values = {Limits::infinity(), Limits::quiet_NaN()};
    for (const double x : {0.0, Limits::min(), 0x1p-150, 0x1p-126, 0.25, 0.5, 1.0, 1.5, 2.0, 2.5,
                           3.0, 8.0, 0x1p52, 0x1p53, 0x1p63, 0x1p64, 0x1p128, Limits::max()})
      values.insert(values.end(), {x, std::nextafter(x, -1), std::nextafter(x, INFINITY)});
    for (const double x : std::vector(values))
      values.push_back(-x);
    return values;
  }();
  return all;
}

class Operands {
public:
  Bits below(Bits limit) { return random_() % limit; }

  Bits pattern() {
    const Bits run = ~Bits{0} << below(64) ^ ~Bits{0} << below(64);
    const Bits choices[] = {random_(), run, ~run, run ^ Bits{1} << below(64), run & random_()};
    return choices[below(5)];
  }

  /// Of either sign, with an exponent in the range.
  double within(int lowest, int highest) {
    const double digits = number(bits(1.0) | (below(2) != 0 ? random_() : pattern()) >> 12);
    return std::ldexp(below(2) != 0 ? digits : -digits,
                      lowest + static_cast<int>(below(highest - lowest + 1)));
  }

  double any() {
    const Bits kind = below(8);
    if (kind == 0)
      return edges()[below(edges().size())];
    if (kind == 1)
      return within(-1080, -1010);
    return kind == 2 ? within(-160, 130) : kind < 5 ? within(-4, 66) : within(-1023, 1023);
  }

  /// Often so close to `x` that their digits overlap.
  double beside(double x) {
    const Bits kind = std::isfinite(x) && x != 0 ? below(4) : 0;
    if (kind == 1)
      return number(bits(-x) + below(9) - 4);
    return kind == 2 ? within(std::ilogb(x) - 110, std::ilogb(x) + 60) : any();
  }

private:
  std::mt19937_64 random_;
};

}  // namespace cutocl::test
