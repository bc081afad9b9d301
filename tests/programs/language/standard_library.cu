// The standard library and C++20 in device code.
// flags: -std=c++20 --expt-relaxed-constexpr
// expected from: the same functions run on the host, which the program compares
#include "both_sides.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <compare>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <variant>

BOTH long long tuples(int t) {
  std::tuple<int, char, double> mixed{t, 'a', 0.5 * t};
  auto [number, letter, real] = mixed;
  int a = 0, b = 0;
  std::tie(a, b) = std::make_pair(number + 1, letter + t);
  std::swap(a, b);
  const auto sum = std::apply([](auto... parts) { return (parts + ...); }, mixed);
  return a * 1000 + b + (int)(real + sum) + (mixed < std::make_tuple(5, 'a', 0.0));
}

BOTH long long algorithms(int t) {
  std::array<int, 6> values{};
  std::iota(values.begin(), values.end(), t);
  std::transform(values.begin(), values.end(), values.begin(), [](int v) { return v * v % 7; });
  std::reverse(values.begin() + 1, values.end());
  const std::span<const int> tail = std::span(values).subspan(2);
  const auto [least, most] = std::pair(std::min_element(tail.begin(), tail.end()), tail.end() - 1);
  return std::accumulate(tail.begin(), tail.end(), 0, std::plus<>()) * 100 + *least * 10 + *most +
         1000 * std::count_if(values.begin(), values.end(), [&](int v) { return v > t % 4; });
}

struct Version {
  int major;
  float minor;
  auto operator<=>(const Version &) const = default;
};

consteval int cube(int v) { return v * v * v; }

template <Version V> BOTH int major_of() { return V.major; }

BOTH std::optional<int> half_of(int t) {
  if (t % 2)
    return std::nullopt;
  return t / 2;
}

BOTH long long modern_forms(int t) {
  const Version mine{.major = t / 3, .minor = t % 3 * 1.0f};
  const Version theirs{2, 1};
  constexpr std::string_view text = "translate";
  return (mine < theirs) + 2 * (mine == theirs) + cube(3) + major_of<Version{4, 0}>() +
         100 * half_of(t).value_or(-1) + std::bit_cast<int>(t * 1.0f) + std::popcount(t * 77u) +
         text[t % text.size()] + std::gcd(t, 12);
}

BOTH long long mathematics(int t) {
  return (long long)(std::sqrt(t * t) + std::pow(2, t) + std::abs(-t) + std::floor(t / 2.0f) +
                     std::fmax(t, 3.0f)) +
         std::isnan(std::sqrt(t - 3.0f));
}

BOTH long long checked_access(int t) {
  std::array<int, 4> cells{1, 2, 3, 4};
  std::variant<int, float> either = t;
  if (t % 2)
    either = 0.5f * t;
  const int held = either.index() == 0 ? std::get<int>(either) : 4 * std::get<float>(either);
  return cells.at(t % 4) + 10 * half_of(2 * t).value() + 1000 * held +
         std::string_view("translate").substr(t % 5).at(1);
}

BOTH constexpr int log_two(int n) { return n < 2 ? 0 : 1 + log_two(n / 2); }
BOTH constexpr int levels(int n) { return log_two(n) + 1; }
BOTH long long constant_recursion(int t) { return (t << log_two(256)) + levels(32); }

int main() {
  COMPARE(tuples);
  COMPARE(algorithms);
  COMPARE(modern_forms);
  COMPARE(mathematics);
  COMPARE(checked_access);
  COMPARE(constant_recursion);
}
