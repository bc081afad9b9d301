// Pointers and references to functions, with every way of passing an argument or a result.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "both_sides.h"

#include <utility>

struct Counted {
  BOTH Counted(int value) : value(value) {}
  BOTH Counted(const Counted &other) : value(other.value + 100) {}
  int value;
};

BOTH int twice(const int &x) { return 2 * x; }
BOTH int square(const int &x) noexcept { return x * x; }
BOTH void bump(int &x, const int *by) { x += *by; }
BOTH void drop(int &x, const int *by) { x -= *by; }
BOTH Counted wrap(Counted inner) { return inner.value + 1; }
BOTH int &first(int *values) { return values[0]; }
BOTH int &second(int *values) { return values[1]; }

struct Table {
  static BOTH int negate(const int &x) { return -x; }
  int (*entries[3])(const int &);
  int (&fallback)(const int &);
};

template <class F> BOTH int forwarded(F &&f, int x) { return std::forward<F>(f)(x); }
template <class F> BOTH int by_value(F f, int x) { return [&] { return f(x); }(); }
template <class F> BOTH int captured(F &f, int x) { return [&] { return (*f)(x); }(); }

BOTH long long arguments(int t) {
  int (&chosen)(const int &) = t % 2 ? twice : Table::negate;
  return forwarded(twice, t) + 10 * by_value(square, t) + 1000 * captured(chosen, t);
}

BOTH long long tables(int t) {
  const Table table{{twice, &Table::negate, nullptr}, square};
  int (*const entry)(const int &) = table.entries[t % 3];
  void *const erased = (void *)entry;
  int (*const generic)(const int &) = [](const auto &x) { return x + 7; };
  return (entry ? ((int (*)(const int &))erased)(t) : table.fallback(t)) * 10 + (entry == twice) +
         1000 * generic(t);
}

BOTH long long objects(int t) {
  int values[] = {t, 5};
  (t % 2 ? bump : drop)((t % 3 ? &first : &second)(values), values + 1);
  Counted (*make)(Counted) = wrap;
  if (t > 6)
    make = [](Counted inner) { return inner; };
  const Counted start(values[0]);
  return make(start).value * 100 + values[1];
}

int main() {
  COMPARE(arguments);
  COMPARE(tables);
  COMPARE(objects);
}
