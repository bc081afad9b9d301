// Lifetimes in loop heads and jumps, objects that know their address, and references.
// expected from: the same functions run on the host, which the program compares
#include "both_sides.h"

#include <initializer_list>
#include <new>

struct Guard {
  BOTH Guard(long long &log, int mark) : log(log), mark(mark) { note(mark); }
  BOTH Guard(const Guard &other) : Guard(other.log, other.mark + 1) {}
  BOTH ~Guard() { note(mark + 50); }
  BOTH explicit operator bool() const { return mark < 6; }
  BOTH void note(int value) const { log = (log * 31 + value) % 1000000007; }
  long long &log;
  int mark;
};

BOTH long long loop_heads(int t) {
  long long log = 1;
  int i = 0;
  while (Guard guard{log, i++}) {
    if (i == t)
      continue;
    if (i == t + 2)
      break;
    guard.note(7);
  }
  for (Guard outer(log, t); outer; outer.mark += 1 + Guard(log, i).mark % 2) {
    if (outer.mark % 3 == 0)
      continue;
    outer.note(3);
  }
  do {
    if (++i % 2)
      continue;
    log += i;
  } while (Guard(log, i - t));
  return log;
}

BOTH long long jumps(int t) {
  long long log = 1;
  {
    Guard first(log, 1);
    int rounds = 0;
  again:
    Guard second(log, 2);
    if (++rounds < t % 4)
      goto again;
    switch (Guard selector(log, t % 3); selector.mark) {
    case 0: {
      Guard inside(log, 3);
      if (t > 5)
        goto out;
      break;
    }
    case 1:
      return log;
    }
    first.note(4);
  }
out:
  return log;
}

BOTH Guard named(long long &log, int t) {
  Guard result(log, t);
  result.note(1);
  return result;
}

BOTH int by_copy(Guard guard) { return guard.mark; }

BOTH long long returned_objects(int t) {
  long long log = 1;
  {
    Guard chosen = t % 2 ? named(log, t) : Guard(log, 20);
    const int copied = by_copy(chosen);
    log += copied;
    named(log, 9);
    const int &part = Guard(log, 30).mark;
    log += part;
    (void)(t % 3 ? Guard(log, 40).mark : 0);
  }
  return log;
}

struct Inline {
  BOTH explicit Inline(int t) : cursor(cells) {
    for (int &cell : cells)
      cell = t++;
  }
  BOTH int next() { return *cursor++; }
  int cells[3];
  int *cursor;
};

struct Heir : Inline {
  using Inline::Inline;
};

BOTH long long self_pointers(int t) {
  Heir heir(t);
  heir.cells[1] = 50;
  alignas(Inline) char raw[sizeof(Inline)];
  Inline *placed = new (raw) Inline(2 * t);
  placed->next();
  const int first = heir.next();
  const int sum = first + 10 * heir.next() + 1000 * placed->next();
  placed->~Inline();
  return sum;
}

BOTH int bump(int &x) { return ++x; }
BOTH int plus(const int &a, int b) { return a * 10 + b; }
BOTH int pick(bool take, const int &a) { return take ? a : -1; }
BOTH int total(std::initializer_list<int> values) {
  int sum = 0;
  for (int value : values)
    sum = sum * 3 + value;
  return sum;
}

BOTH long long references(int t) {
  int x = t, y = 1, cells[4] = {};
  const int seen = plus(x, bump(x));
  const int *absent = t % 2 ? &x : cells;
  ((x += 2) *= 3)++;
  (t % 2 ? x : y) = pick(t % 2, *absent);
  ++ ++y;
  auto grow = [&] { return y += 2; };
  cells[t % 4] = grow();
  return seen + 1000 * x + total({cells[0], cells[1], cells[2], cells[3], bump(y), y});
}

struct Shape {
  BOTH virtual int sides() const { return 0; }
};
struct Square final : Shape {
  BOTH int sides() const override { return size * 4; }
  int size = 2;
};

template <int N> BOTH int descend(int v) {
  if (N > 0)
    return descend<(N > 0 ? N - 1 : 0)>(v * 2 + N);
  return v;
}

constexpr const char *kNames[] = {"zero", "one", "two"};

BOTH long long resolved_calls(int t) {
  Square square;
  square.size = t;
  static constexpr int squares[] = {0, 1, 4, 9};
  const int fallback = ({
    int doubled = t * 2;
    doubled + 1;
  });
  return square.sides() + descend<3>(t) + squares[t % 4] + (t % 3 ?: fallback) + kNames[1][t % 3];
}

int main() {
  COMPARE(loop_heads);
  COMPARE(jumps);
  COMPARE(returned_objects);
  COMPARE(self_pointers);
  COMPARE(references);
  COMPARE(resolved_calls);
}
