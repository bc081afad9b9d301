// Arithmetic and conversions with a stated rounding give CUDA's bits, at the limits too.
// also on: rusticl
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "digest.h"

struct Operands {
  float a, b, c;
  double x, y, z;
  long long wide;
  int narrow;

  explicit Operands(Source &source) {
    for (float *f : {&a, &b, &c}) {
      const unsigned word = source.real(23, 8);
      memcpy(f, &word, sizeof word);
    }
    for (double *d : {&x, &y, &z}) {
      const u64 word = source.real(52, 11);
      memcpy(d, &word, sizeof word);
    }
    wide = source.ragged(64);
    narrow = source.ragged(32);
    if (source.next() % 8 == 0) {
      c = -a * b;
      z = -x * y;
    }
  }
};

#define MODES(X, name, ...)                                                                        \
  X(name##_rn(__VA_ARGS__))                                                                        \
  X(name##_rz(__VA_ARGS__)) X(name##_ru(__VA_ARGS__)) X(name##_rd(__VA_ARGS__))

// clang-format off
#define ARITHMETIC(X) \
  MODES(X, __fadd, o.a, o.b) MODES(X, __fsub, o.a, o.b) MODES(X, __fmul, o.a, o.b) \
  MODES(X, __fdiv, o.a, o.b) MODES(X, __frcp, o.a) MODES(X, __fsqrt, o.a) \
  MODES(X, __fmaf, o.a, o.b, o.c) MODES(X, __dadd, o.x, o.y) MODES(X, __dsub, o.x, o.y) \
  MODES(X, __dmul, o.x, o.y) MODES(X, __ddiv, o.x, o.y) MODES(X, __drcp, o.x) \
  MODES(X, __dsqrt, o.x) MODES(X, __fma, o.x, o.y, o.z) \
  X(__frsqrt_rn(o.a)) X(__saturatef(o.a)) X(__fmul_rn(o.b, o.a) + o.c) \
  X(__dadd_rn(o.y * o.x, o.z))

#define CONVERSIONS(X) \
  MODES(X, __float2int, o.a) MODES(X, __float2uint, o.a) MODES(X, __float2ll, o.a) \
  MODES(X, __float2ull, o.a) MODES(X, __double2int, o.x) MODES(X, __double2uint, o.x) \
  MODES(X, __double2ll, o.x) MODES(X, __double2ull, o.x) MODES(X, __double2float, o.x) \
  MODES(X, __int2float, o.narrow) MODES(X, __uint2float, o.narrow) MODES(X, __ll2float, o.wide) \
  MODES(X, __ull2float, o.wide) MODES(X, __ll2double, o.wide) MODES(X, __ull2double, o.wide) \
  X(__uint2double_rn(o.narrow)) X(__double2hiint(o.x)) X(__double2loint(o.x)) \
  X(__hiloint2double(o.narrow, o.wide)) X(lrintf(o.a)) X(llround(o.x)) X(lroundf(o.a)) \
  X(roundf(o.a)) X(nearbyint(o.x)) X(ilogbf(o.a)) X(ilogb(o.x)) X(logbf(o.a)) \
  X(scalblnf(o.a, o.wide)) X(ldexp(o.x, o.narrow % 1200)) X(nextafterf(o.a, o.b)) \
  X(fmodf(o.a, o.b)) X(remainder(o.x, o.y)) X(fdimf(o.a, o.b)) X(isinf(o.a)) X(isfinite(o.x))
// clang-format on

DIGEST_KERNEL(arithmetic, ARITHMETIC)
DIGEST_KERNEL(conversions, CONVERSIONS)

int main() {
  digest(arithmetic, arithmetic_names);
  digest(conversions, conversions_names);
}
