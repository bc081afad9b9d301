// The idioms of template libraries: expression trees, proxies, mixins, visitors and ranges.
// flags: -std=c++20
// expected from: the same functions run on the host, which the program compares
#include "both_sides.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <numeric>
#include <ranges>
#include <span>
#include <string_view>
#include <utility>
#include <variant>

template <class Self> struct Node {
  BOTH int operator[](int i) const { return static_cast<const Self &>(*this).at(i); }
};
struct Leaf : Node<Leaf> {
  int values[3];
  BOTH int at(int i) const { return values[i]; }
};
template <class Op, class A, class B> struct Branch : Node<Branch<Op, A, B>> {
  [[no_unique_address]] Op op;
  const A &a;
  const B &b;
  BOTH int at(int i) const { return op(a[i], b[i]); }
};
template <class A, class B> BOTH auto operator+(const Node<A> &a, const Node<B> &b) {
  return Branch<std::plus<>, Node<A>, Node<B>>{{}, {}, a, b};
}
template <class A, class B> BOTH auto operator*(const Node<A> &a, const Node<B> &b) {
  return Branch<std::multiplies<>, Node<A>, Node<B>>{{}, {}, a, b};
}

BOTH long long expression_trees(int t) {
  const Leaf x{{}, {1, t, 3}}, y{{}, {t, 5, -t}};
  return (x * y + (x + y) * x)[t % 3];
}

struct Bits {
  struct Proxy {
    unsigned &word;
    int bit;
    BOTH const Proxy &operator=(bool on) const {
      word = (word & ~(1u << bit)) | on << bit;
      return *this;
    }
    BOTH const Proxy &operator=(const Proxy &other) const { return *this = bool(other); }
    BOTH operator bool() const { return word >> bit & 1; }
  };
  BOTH Proxy operator[](int i) { return {word, i}; }
  unsigned word = 0x35;
};

BOTH long long proxies(int t) {
  Bits bits;
  int i = t;
  bits[i++] = bits[i++] = !bits[2];
  bits[20] = bits[t] ? bits[0] : bits[1];
  return std::rotl(bits.word, t) + std::bit_width(bits.word) + std::bit_ceil(unsigned(t)) + i;
}

template <class... Cases> struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

BOTH long long visitors(int t) {
  std::variant<int, float, Bits> a = t, b = 1.5f;
  if (t % 3 == 1)
    a = Bits{unsigned(t)};
  if (t % 2)
    a = std::exchange(b, a);
  int calls = 0;
  const Overloaded weigh{[&](int x) { return x + ++calls; }, [t](float x) { return int(x * t); },
                         [](const Bits &x) { return int(x.word) * 7; }};
  return std::visit([&](auto &x, auto &y) { return weigh(x) * 1000 + weigh(y); }, a, b) + calls;
}

struct Counter {
  int count;
  BOTH int add(int more) { return count += more; }
  BOTH auto snapshot() {
    return [*this, steps = 0]<class... T>(T... more) mutable { return (..., add(more)) + ++steps; };
  }
};

BOTH long long closures(int t) {
  Counter counter{t};
  auto first = counter.snapshot();
  first(1, 2);
  auto second = first;
  const auto curried = [](auto... held) { return [... held = held](int x) { return (held + ... + x); }; };
  return first(3) * 10000 + second(4, 5) * 100 + curried(t, 2, 'a')(std::invoke(&Counter::count, counter)) +
         std::invoke(std::ref(second), 1);
}

BOTH long long ranges(int t) {
  std::array<int, 9> values;
  std::iota(values.begin(), values.end(), t);
  std::ranges::rotate(values, values.begin() + t % 9);
  std::make_heap(values.begin(), values.begin() + 6);
  long long sum = 0;
  for (const int x : std::span(values).subspan(1) | std::views::filter([](int x) { return x % 3; }) |
                         std::views::transform([t](int x) { return x * t; }) | std::views::take(4))
    sum = sum * 7 + x;
  constexpr std::string_view text = "template";
  return sum + text.find(text[t % 8]) + text.substr(t % 4).starts_with("mp");
}

int main() {
  COMPARE(expression_trees);
  COMPARE(proxies);
  COMPARE(visitors);
  COMPARE(closures);
  COMPARE(ranges);
}
