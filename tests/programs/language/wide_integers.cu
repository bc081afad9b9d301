// __int128, signed and unsigned, in every operator and conversion.
// expected from: the same functions run on the host, which the program compares
#include "both_sides.h"

#include <algorithm>

typedef unsigned __int128 Wide;
typedef __int128 SignedWide;

constexpr Wide kMultiplier = Wide(0x2360ed051fc65da4) << 64 | 0x4385df649fccf645;
enum Big : SignedWide { kBig = -(SignedWide(1) << 100) };

struct Generator {
  char tag;
  Wide state;
  BOTH Wide next(int dropped) { return (state = state * kMultiplier + tag) >> dropped; }
};

BOTH long long digest(Wide x) { return (long long)(x ^ x >> 64) * 31 + (long long)(x >> 67); }

template <class T> BOTH long long operators(int t) {
  Generator generator{3, Wide(t) + 5};
  Wide sum = 0;
  for (int round = 0; round < 40; ++round) {
    T a = generator.next(0), b = generator.next(0);
    a >>= round * t % 70;
    b = b >> (round * 13 + t) % 120 | 1;
    sum = sum * 3 + a / b + (Wide(a) << round * 3) - a % b + (a & ~b) + -Wide(b);
    sum += (a < b) + 2 * (a <= a) + 4 * (a > b) + 8 * (b >= a) + 16 * (a == b) + 32 * (a != 0) + !a;
    sum ^= std::max(a, b);
  }
  return digest(sum);
}

BOTH long long updates(int t) {
  constexpr SignedWide table[] = {-1, kBig, SignedWide(kMultiplier)};
  Wide x = ~0ULL - t % 2, y{};
  const Wide before = x++;
  ++x;
  --y;
  y /= t + 2;
  SignedWide z = table[x % 3];
  z %= -1000003;
  z -= t;
  int small = -100 * t;
  small /= SignedWide(7);
  small += 1 << Wide(t);
  unsigned long long product = 0xfedcba9876543210ULL;
  product = Wide(product) * (product + t) % 0xffffffffffffffc5ULL;
  return digest(x + before + y + (z ? z : 9) + small + product + kBig);
}

BOTH long long conversions(int t) {
  // Just above the half-way point between two doubles, by a bit that a first rounding would drop.
  const Wide x = (Wide(1) << 110) + (Wide(1) << 57) + t % 2;
  SignedWide y = -SignedWide(kMultiplier >> 10 * t);
  const Wide sum = Wide(double(x)) + SignedWide(float(y)) + SignedWide(-2.75 * t) + short(y) + bool(x);
  y *= 0.5;
  return digest(sum + y);
}

int main() {
  COMPARE(operators<Wide>);
  COMPARE(operators<SignedWide>);
  COMPARE(updates);
  COMPARE(conversions);
}
