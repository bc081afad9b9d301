// Promotions, enumerations, bit-fields and class layouts in which C and C++ differ.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "both_sides.h"

#include <cstdint>
#include <cstring>

enum Side { Left, Right = 3 };
enum Wide : unsigned long long { Huge = 1ULL << 40 };
enum class Small : signed char { Low = -7, High = 9 };

BOTH long long enumerations(int t) {
  Side side = t % 2 ? Left : Right;
  Small small = t % 3 ? Small::Low : Small::High;
  long long sum = (side - 5 < 0) + 10 * (side > -1) + (Huge >> t) + static_cast<int>(small) / 2;
  switch (small) {
  case Small::Low:
    return sum;
  case Small::High:
    return -sum;
  }
  return 0;
}

BOTH long long narrow_arithmetic(int t) {
  unsigned char byte = 250 + t;
  signed char tiny = 120;
  short half = -t * 1000;
  bool flag = t;
  tiny += t;
  byte *= 1.5f * (t < 4) + 0.25f * (t >= 4) - 1.0f * (t < 4);
  half >>= 3;
  flag += t;
  float real = t;
  float before = real++;
  --real;
  long long sum = byte + tiny * 1000LL + half * 7 + flag + (long long)(before + real);
  return sum + (t ? 'a' : 2.5) + sizeof('a') + (-t % 5) + (unsigned)-t / 3 + !real + ~byte;
}

#pragma pack(push, 1)
struct Packed {
  char tag;
  unsigned low : 13;
  long long across : 40;
  short after;
  int last : 3;
  double real;
};
#pragma pack(pop)

struct Mixed {
  char first;
  unsigned shares_word : 12;
  Side side : 2;
  bool flag : 1;
  unsigned long long wide : 50;
};

union Word {
  unsigned whole;
  unsigned low : 5;
  struct {
    unsigned short lower, upper;
  };
};

BOTH long long bit_fields(int t) {
  Packed packed = {'p', 8000u + t, -123456789012LL * t / 12, 77, t - 4, 1.5};
  Mixed mixed{};
  mixed.first = 'm';
  mixed.side = Right;
  mixed.shares_word = 4090 + t;
  mixed.wide = ~0ULL - t;
  mixed.flag = t & 2;
  int old = mixed.shares_word++;
  packed.across += 1000;
  packed.low <<= 1;
  --packed.last;
  Word word;
  word.whole = 0x12345678u * t;
  word.low = t;
  auto [first, shares, side, flag, wide] = mixed;
  return packed.low + packed.across + packed.after + packed.last + old + first + shares + side +
         flag + (wide >> 20) + word.upper + word.lower + sizeof(Packed) + (packed.low - 9000 < 0);
}

struct Padded {
  BOTH Padded(int v = 0) : wide(v), narrow(v + 1) {}
  long long wide;
  char narrow;
};
struct Tenant : Padded {
  char lodger = 'x';
};
struct Guest : Tenant {
  short visitor = 9;
};
struct Nothing {};
struct Compressed : Nothing {
  int value;
};

BOTH void overwrite(Padded &target, const Padded &source) { target = source; }

BOTH long long reused_padding(int t) {
  Guest guest;
  overwrite(guest, Padded(t));
  Tenant other;
  other.lodger = t;
  other.wide = guest.narrow;
  static_cast<Tenant &>(guest) = other;
  Compressed compressed{{}, 0x01020304 * t};
  static_cast<Nothing &>(compressed) = Nothing{};
  return guest.wide + guest.narrow + guest.lodger * 100 + guest.visitor + compressed.value +
         sizeof guest;
}

struct Pair {
  int a, b;
};

BOTH long long member_pointers_and_bits(int t) {
  Pair pair{t, 2 * t};
  int Pair::*member = t % 2 ? &Pair::a : &Pair::b;
  pair.*member += 100;
  std::uint64_t bits;
  memcpy(&bits, &pair, sizeof bits);
  float real = t * 0.5f;
  int pattern;
  memcpy(&pattern, &real, sizeof pattern);
  float4 lanes = make_float4(1, 2, 3, 4);
  float &third = lanes.z;
  third += t;
  (&lanes.x)[1] = 7;
  return bits % 1000003 + pattern + (&pair)->*member + (int)(lanes.z * lanes.y);
}

struct Settings {
  int base = 3;
  int twice = 2 * base;
  char name[4] = "ab";
  mutable int reads = 0;
  BOTH int read() const { return twice + ++reads; }
};

BOTH long long default_members(int t) {
  const Settings settings{t};
  Settings several[3] = {{1}, {t, 5}};
  Settings copy = several[t % 3];
  settings.read();
  return settings.read() * 1000 + copy.twice + copy.name[1] + several[2].base;
}

int main() {
  COMPARE(enumerations);
  COMPARE(narrow_arithmetic);
  COMPARE(bit_fields);
  COMPARE(reused_padding);
  COMPARE(member_pointers_and_bits);
  COMPARE(default_members);
}
