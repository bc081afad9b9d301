// Recursion through loops, switches, gotos, objects, lambdas and pointers to functions.
// expected from: the same functions run on the host, which the program compares
// also on: rusticl least
#include "../language/both_sides.h"

BOTH int ackermann(int m, int n) {
  if (m == 0)
    return n + 1;
  return n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
}
BOTH long long nested_arguments(int t) { return ackermann(2, t % 5); }

// These need no stack, so they may go far deeper than one would allow.
BOTH unsigned swapped(unsigned a, unsigned b, int n) { return n ? swapped(b, a + b, n - 1) : a; }
BOTH int triangle(int n) { return n == 0 ? 0 : n + triangle(n - 1); }
BOTH bool is_odd(int n);
BOTH bool is_even(int n) { return n == 0 || is_odd(n - 1); }
BOTH bool is_odd(int n) { return n != 0 && is_even(n - 1); }
BOTH long long tail_calls(int t) {
  return swapped(t, 1, 20000) + 3LL * triangle(20000 + t) + is_even(20000 + t);
}

BOTH int place_queens(int *columns, int row, int size) {
  if (row == size)
    return 1;
  int found = 0;
  for (int column = 0; column < size; ++column) {
    int above = 0;
    while (above < row && columns[above] != column && columns[above] + above != column + row &&
           columns[above] - above != column - row)
      ++above;
    if (above < row)
      continue;
    columns[row] = column;
    found += place_queens(columns, row + 1, size);
  }
  return found;
}
BOTH long long calls_in_loops(int t) {
  int columns[8];
  return place_queens(columns, 0, 1 + t % 7);
}

BOTH unsigned wander(unsigned seed, int fuel) {
  if (fuel <= 0)
    return seed;
  int rounds = 0;
again:
  for (unsigned i = wander(seed, fuel - 3) % 2; i < 2 + wander(i, fuel - 3) % 2;
       i += 1 + wander(i, fuel - 4) % 2)
    do {
      switch (wander(seed + i, fuel - 2) % 4) {
      case 0:
        seed += wander(seed * 3, fuel - 1);
      case 1:
        seed = seed * 5 + 1;
        continue;
      case 2:
        if (++rounds < 2)
          goto again;
        break;
      default:
        seed ^= 77;
      }
      seed += i;
    } while (++rounds < 4 && wander(seed, fuel - 3) % 3 == 0);
  return seed + rounds;
}
BOTH long long calls_in_every_part_of_a_statement(int t) { return wander(t * 977, 4); }

struct Link {
  const Link *above;
  int value;
};
BOTH int chain(const Link *above, int n) {
  const Link own = {above, n * n};
  if (n > 0)
    return chain(&own, n - 1);
  int sum = 0;
  for (const Link *link = &own; link; link = link->above)
    sum = sum * 3 + link->value;
  return sum;
}
BOTH int by_parameter(int value, int *callers, int n) {
  *callers += n;
  return n == 0 ? value : by_parameter(value + 1, &value, n - 1) * 2 + by_parameter(0, &value, 0);
}
BOTH int through_alias(int n) {
  int a = n, b = 2 * n, *chosen = n % 2 ? &a : &b;
  const int table[4] = {n, n + 1, 7, 9};
  const int below = n > 0 ? through_alias(n - 1) : 0;
  *chosen += below;
  return (a * 3 + b + table[below % 4]) % 1000;
}
BOTH long long addresses_of_locals(int t) {
  int outer = 0;
  const int result = by_parameter(t, &outer, t % 6);
  return chain(nullptr, t) + 1000LL * result + outer + 1000000LL * through_alias(t);
}

struct Tally {
  unsigned *trace;
  int mark;
  BOTH Tally(unsigned *trace, int mark) : trace(trace), mark(mark) { *trace = *trace * 7 + mark; }
  BOTH Tally(const Tally &other) : trace(other.trace), mark(other.mark + 1) {}
  BOTH ~Tally() { *trace = *trace * 11 + mark; }
};
struct Pair {
  float low, high;
};
BOTH Pair span(unsigned *trace, int from, int to) {
  const Tally tally(trace, from);
  if (to - from <= 1)
    return {from * 0.5f, to * 0.25f};
  const Pair left = span(trace, from, (from + to) / 2), right = span(trace, (from + to) / 2, to);
  return {left.low + right.high, left.high - right.low};
}
BOTH Tally descend(unsigned *trace, int n) { return n ? descend(trace, n - 1) : Tally(trace, 5); }
BOTH long long objects(int t) {
  unsigned trace = 1;
  const Pair pair = span(&trace, 0, t + 1);
  const int mark = descend(&trace, t).mark;
  return trace + mark + (long long)(pair.low * 64 + pair.high * 8);
}

template <class Visit> BOTH void for_children(int node, const Visit &visit) {
  for (int child = 2 * node; child < 2 * node + 2; ++child)
    visit(child);
}
BOTH void count_nodes(int node, int limit, long long &sum) {
  if (node > limit)
    return;
  for_children(node, [&](int child) { count_nodes(child, limit, sum); });
  sum = sum * 3 % 1000003 + node;
}
BOTH long long lambdas(int t) {
  long long sum = 0;
  count_nodes(1, 5 * t, sum);
  const auto paths = [](const auto &self, int x, int y) -> int {
    return x == 0 || y == 0 ? 1 : 2 * self(self, x - 1, y) - self(self, x, y - 1);
  };
  return sum + 10000000LL * paths(paths, t % 4, 3);
}

using Rule = int (*)(int, int);
BOTH Rule rule_for(int n);
BOTH int halve(int n, int fuel) { return fuel ? 2 * rule_for(n / 2)(n / 2, fuel - 1) + 1 : n; }
BOTH int triple(int n, int fuel) { return fuel ? 5 - rule_for(n + 1)(3 * n + 1, fuel - 1) : n; }
BOTH int stop(int n, int fuel) { return n + fuel; }
BOTH Rule rule_for(int n) { return n == 1 ? stop : n % 2 ? triple : halve; }
BOTH long long function_pointers(int t) { return rule_for(t + 2)(t + 2, 12); }

// One frame is far larger than the other, whose function goes deep.
BOTH int light(int n, int turns);
BOTH int heavy(int turns) {
  int table[50];
  for (int i = 0; i < 50; ++i)
    table[i] = i * turns;
  const int below = light(turns ? 9 : 0, turns - 1);
  return table[below % 50] + below;
}
BOTH int light(int n, int turns) {
  if (n == 0)
    return turns > 0 ? heavy(turns) % 97 : 1;
  return light(n - 1, turns) * 3 % 1001;
}
BOTH long long frames_of_two_sizes(int t) { return light(t, 2) + 1000 * heavy(t % 2); }

int main() {
  COMPARE(nested_arguments);
  COMPARE(tail_calls);
  COMPARE(calls_in_loops);
  COMPARE(calls_in_every_part_of_a_statement);
  COMPARE(addresses_of_locals);
  COMPARE(objects);
  COMPARE(lambdas);
  COMPARE(function_pointers);
  COMPARE(frames_of_two_sizes);
}
