// Half, bfloat16 and the 8-bit formats give CUDA's bits, on the device and on the host.
// flags: -arch=sm_90
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cuda_bf16.h>
#include <cuda_fp8.h>

#include "digest.h"

struct Operands {
  half2 a, b, c;
  nv_bfloat162 p, q, r;
  float f;
  double d;
  long long n;

  explicit Operands(Source &source) {
    for (half *h : {&a.x, &a.y, &b.x, &b.y, &c.x, &c.y})
      *h = __ushort_as_half(source.real(10, 5));
    for (nv_bfloat16 *h : {&p.x, &p.y, &q.x, &q.y, &r.x, &r.y})
      *h = __ushort_as_bfloat16(source.real(7, 8));
    const unsigned word = source.real(23, 8);
    memcpy(&f, &word, sizeof f);
    f = source.next() % 4 ? f : ldexpf(f, -20);
    const u64 wide = source.real(52, 11);
    memcpy(&d, &wide, sizeof d);
    n = (long long)source.ragged(64);
    n >>= source.next() % 64;
  }
};

__device__ u64 bits(half h) { return bits(__half2float(h)); }
__device__ u64 bits(nv_bfloat16 h) { return bits(__bfloat162float(h)); }
__device__ u64 bits(half2 h) { return bits(h.x) * 31 + bits(h.y); }
__device__ u64 bits(nv_bfloat162 h) { return bits(h.x) * 31 + bits(h.y); }

template <class T> __device__ T stepped(T a, T b) {
  T before = a++;
  a /= b;
  --a;
  return a -= before;
}

// clang-format off
#define MODES(X, name, x) X(name##_rn(x)) X(name##_rz(x)) X(name##_ru(x)) X(name##_rd(x))

#define FORMAT(X, name, T, a, b, c) \
  MODES(X, __float2##name, o.f) MODES(X, __int2##name, o.n) MODES(X, __ull2##name, o.n) \
  MODES(X, __##name##2int, a.x) X(__##name##2ushort_rn(a.x)) X(__##name##2ll_rd(a.x)) \
  X(__##name##2char_rz(a.x)) X(__double2##name(o.d)) X(T(o.n)) X((unsigned)a.x) X((bool)a.x) \
  X(__floats2##name##2_rn(o.f, -o.f)) X(__lowhigh2highlow(a)) X(__highs2##name##2(a, b)) \
  X(a.x + b.x) X(a.x - b.x) X(a.x * b.x) X(-a.x) X(a + b) X(a - b) X(a * b) X(__habs2(a)) \
  X(__hfma(a.x, b.x, c.x)) X(__hfma2(a, b, c)) X(__hfma2_relu(a, b, c)) X(__hadd2_sat(a, b)) \
  X(__hfma_sat(a.x, b.x, c.x)) X(__hadd2_rn(__hmul2_rn(b, c), a)) X(__hcmadd(a, b, c)) \
  X(__hmax2(a, b)) X(__hmin_nan(a.x, b.x)) X(a.x < b.x) X(a.x != b.x) X(a != b) X(a >= b) \
  X(__hne(a.x, b.x)) X(__hltu2(a, b)) X(__hequ2_mask(a, b)) X(__hisinf(a.x)) X(__hisnan2(a)) \
  X(hrint(a.x)) X(h2floor(a)) X(__shfl_xor_sync(~0u, a, 1)) X(__shfl_down_sync(~0u, a.x, 3))

#define HALF(X) FORMAT(X, half, half, o.a, o.b, o.c) \
  X(o.a / o.b) X(stepped(o.a.x, o.b.x)) X(hsqrt(o.a.x)) X(hrcp(o.a.x)) X(half(o.p.x))
#define BFLOAT(X) FORMAT(X, bfloat16, nv_bfloat16, o.p, o.q, o.r) X(nv_bfloat16(o.a.x))
#define FP8(X) \
  X((float)__nv_fp8_e4m3(o.f)) X((float)__nv_fp8_e5m2(o.d)) X((int)__nv_fp8_e4m3(o.a.x)) \
  X((half2)__nv_fp8x2_e5m2(o.p)) X(((float4)__nv_fp8x4_e4m3(o.a, o.b)).w) \
  X(half(__nv_cvt_fp8_to_halfraw(__nv_cvt_float_to_fp8(o.f, __NV_NOSAT, __NV_E5M2), __NV_E5M2)))
// clang-format on

DIGEST_KERNEL(halves, HALF)
DIGEST_KERNEL(bfloats, BFLOAT)
DIGEST_KERNEL(bytes, FP8)

int main() {
  digest(halves, halves_names);
  digest(bfloats, bfloats_names);
  digest(bytes, bytes_names);

  Source source, hash;
  for (int i = 0; i < 100000; ++i) {
    const Operands o(source);
    for (float x : {(float)half(o.f), (float)half(o.d), (float)(o.a.x * o.b.x), (float)half(o.n),
                    (float)nv_bfloat16(o.f), (float)nv_bfloat16(o.d), (float)(o.p.x + o.q.x)}) {
      unsigned word;
      memcpy(&word, &x, sizeof word);
      hash.state = hash.next() ^ (x != x ? 0 : word);
    }
  }
  printf("#%08x host\n", (unsigned)hash.next());
}
