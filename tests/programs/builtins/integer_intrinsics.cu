// The integer, bit and packed intrinsics give CUDA's bits.
// also on: rusticl
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "digest.h"

struct Operands {
  unsigned a, b, c;
  u64 x, y;

  explicit Operands(Source &source)
      : a(source.ragged(32)), b(source.ragged(32)), c(source.ragged(32)), x(source.ragged(64)),
        y(source.ragged(64)) {
    if (source.next() % 64 == 0)
      a = x = 0;
  }
};

__device__ u64 with_winners(unsigned a, unsigned b) {
  bool first, high, low;
  const u64 result = __vibmax_s32(a, b, &first) ^ __vibmin_u16x2(a, b, &high, &low);
  return result * 8 + first * 4 + high * 2 + low;
}

// clang-format off
#define SCALAR(X) \
  X(__popc(o.a) - 20) X(__popcll(o.x) - 40) X(__clz(o.a) - 2) X(__clzll(o.x) - 2) X(__ffs(o.a)) \
  X(__ffsll(o.x)) X(__brev(o.a)) X(__brevll(o.x)) X(__byte_perm(o.a, o.b, o.c)) \
  X(__fns(o.a, o.b % 32, (int)(o.c % 21) - 10)) X(__funnelshift_l(o.a, o.b, o.c)) \
  X(__funnelshift_r(o.a, o.b, o.c)) X(__funnelshift_lc(o.a, o.b, o.c % 50)) \
  X(__funnelshift_rc(o.a, o.b, o.c % 50)) X(__hadd(o.a, o.b)) X(__rhadd(o.a, o.b)) \
  X(__uhadd(o.a, o.b)) X(__urhadd(o.a, o.b)) X(__mul24(o.a, o.b)) X(__umul24(o.a, o.b)) \
  X(__mulhi(o.a, o.b)) X(__umulhi(o.a, o.b)) X(__mul64hi(o.x, o.y)) X(__umul64hi(o.x, o.y)) \
  X(__sad(o.a, o.b, o.c)) X(__usad(o.a, o.b, o.c)) X(__dp4a(o.a, o.b, o.c)) \
  X(__dp4a((int)o.a, (int)o.b, (int)o.c)) X(__dp2a_lo(o.a, o.b, o.c)) \
  X(__dp2a_hi((int)o.a, (int)o.b, (int)o.c)) \
  X(__dp2a_lo(make_short2(o.a, o.b), make_char4(o.c, o.x, 1, 2), 5)) X(__nv_bswap16(o.a)) \
  X(__nv_bswap32(o.a)) X(__nv_bswap64(o.x)) X(abs((int)o.a / 2) - 5000) X(llabs(o.x / 2 - o.y / 2)) \
  X(min((int)o.a, o.b)) X(max(o.x, (long long)o.y)) X(llmin(o.x, o.y)) X(umax(o.a, o.b)) \
  X(__vimax3_s32(o.a, o.b, o.c)) X(__vimin3_u16x2(o.a, o.b, o.c)) \
  X(__viaddmax_s16x2_relu(o.a, o.b, o.c)) X(__viaddmin_u32(o.a, o.b, o.c)) \
  X(__vimin_s32_relu(o.a, o.b)) X(with_winners(o.a, o.b))

#define UNARY(X, name) X(name##2(o.a)) X(name##4(o.a))
#define BINARY(X, name) X(name##2(o.a, o.b)) X(name##4(o.a, o.b))
#define SIGNED(X, name) BINARY(X, name##s) BINARY(X, name##u)
#define TESTS(X, name) \
  BINARY(X, name##eq) BINARY(X, name##ne) SIGNED(X, name##lt) SIGNED(X, name##le) \
  SIGNED(X, name##gt) SIGNED(X, name##ge)

#define PACKED(X) \
  UNARY(X, __vabs) UNARY(X, __vabsss) UNARY(X, __vneg) UNARY(X, __vnegss) BINARY(X, __vadd) \
  BINARY(X, __vaddss) BINARY(X, __vaddus) BINARY(X, __vsub) BINARY(X, __vsubss) \
  BINARY(X, __vsubus) BINARY(X, __vhaddu) SIGNED(X, __vabsdiff) SIGNED(X, __vavg) \
  SIGNED(X, __vmax) SIGNED(X, __vmin) SIGNED(X, __vsad) TESTS(X, __vcmp) TESTS(X, __vset)
// clang-format on

DIGEST_KERNEL(scalar, SCALAR)
DIGEST_KERNEL(packed, PACKED)

int main() {
  digest(scalar, scalar_names);
  digest(packed, packed_names);
}
