// Half precision, held as bits in a ushort, and pairs of them in a uint. Nothing
// here needs the half-precision extension. CUTOCL_NVIDIA_ARCH is the compute capability times 10.

// On x86 a cast is one instruction, where vload_half is a call. A processor with half arithmetic
// is left out, as its compiler could fuse what CUDA rounds twice.
#if defined(__F16C__) && defined(__FLT16_MAX__) && !defined(__AVX512FP16__)
#define CUTOCL_CASTS_HALVES
#endif

static float cutocl_half_to_float(ushort bits) {
#ifdef CUTOCL_NVIDIA
  float x;
  __asm__("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
  return x;
#elif defined(CUTOCL_CASTS_HALVES)
  return __builtin_astype(bits, _Float16);
#else
  return vload_half(0, (const half *)&bits);
#endif
}

static ushort cutocl_half_from_float(float x) {
  ushort bits = 0x7fff;
#ifdef CUTOCL_NVIDIA
  __asm__("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
#elif defined(CUTOCL_CASTS_HALVES)
  if (x == x)
    bits = __builtin_astype((_Float16)x, ushort);
#else
  if (!isnan(x))
    vstore_half_rte(x, 0, (half *)&bits);
#endif
  return bits;
}

// a b + c for an exact product, rounded to odd so that rounding it again is still correct.
static float cutocl_fma_to_odd(float a, float b, float c) {
  float sum = fma(a, b, c), error = cutocl_sum_error_float(a * b, c);
  if (error == 0 || !isfinite(error))
    return sum;
  return as_float((as_uint(sum) - (signbit(sum) != signbit(error))) | 1);
}

static uint cutocl_half2_from_floats(float low, float high) {
#if CUTOCL_NVIDIA_ARCH >= 80
  uint bits;
  __asm__("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(bits) : "f"(high), "f"(low));
  return bits;
#else
  return upsample(cutocl_half_from_float(high), cutocl_half_from_float(low));
#endif
}

// Sets a to a op b, which is `instruction` in PTX, and yields nothing.
#if CUTOCL_NVIDIA_ARCH >= 53
#define cutocl_half_apply(instruction, a, op, b)                                                   \
  __asm__(instruction ".f16 %0, %0, %1;" : "+h"(a) : "h"(b))
#else
#define cutocl_half_apply(instruction, a, op, b)                                                   \
  a = cutocl_half_from_float(cutocl_half_to_float(a) op cutocl_half_to_float(b))
#endif

#if CUTOCL_NVIDIA_ARCH >= 53
#define cutocl_half2_apply(instruction, a, op, b)                                                  \
  __asm__(instruction ".f16x2 %0, %0, %1;" : "+r"(a) : "r"(b))
#else
#define cutocl_half2_apply(instruction, a, op, b)                                                  \
  a = cutocl_half2_from_floats(cutocl_half_to_float(a) op cutocl_half_to_float(b),                 \
                               cutocl_half_to_float(a >> 16) op cutocl_half_to_float(b >> 16))
#endif

static ushort cutocl_half_add(ushort a, ushort b) {
  cutocl_half_apply("add", a, +, b);
  return a;
}

static ushort cutocl_half_sub(ushort a, ushort b) {
  cutocl_half_apply("sub", a, -, b);
  return a;
}

static ushort cutocl_half_mul(ushort a, ushort b) {
  cutocl_half_apply("mul", a, *, b);
  return a;
}

static ushort cutocl_half_add_rn(ushort a, ushort b) {
  cutocl_half_apply("add.rn", a, +, b);
  return a;
}

static ushort cutocl_half_sub_rn(ushort a, ushort b) {
  cutocl_half_apply("sub.rn", a, -, b);
  return a;
}

static ushort cutocl_half_mul_rn(ushort a, ushort b) {
  cutocl_half_apply("mul.rn", a, *, b);
  return a;
}

static uint cutocl_half2_add(uint a, uint b) {
  cutocl_half2_apply("add", a, +, b);
  return a;
}

static uint cutocl_half2_sub(uint a, uint b) {
  cutocl_half2_apply("sub", a, -, b);
  return a;
}

static uint cutocl_half2_mul(uint a, uint b) {
  cutocl_half2_apply("mul", a, *, b);
  return a;
}

static uint cutocl_half2_add_rn(uint a, uint b) {
  cutocl_half2_apply("add.rn", a, +, b);
  return a;
}

static uint cutocl_half2_sub_rn(uint a, uint b) {
  cutocl_half2_apply("sub.rn", a, -, b);
  return a;
}

static uint cutocl_half2_mul_rn(uint a, uint b) {
  cutocl_half2_apply("mul.rn", a, *, b);
  return a;
}

static ushort cutocl_half_fma(ushort a, ushort b, ushort c) {
#if CUTOCL_NVIDIA_ARCH >= 53
  __asm__("fma.rn.f16 %0, %1, %2, %0;" : "+h"(c) : "h"(a), "h"(b));
  return c;
#else
  return cutocl_half_from_float(
      cutocl_fma_to_odd(cutocl_half_to_float(a), cutocl_half_to_float(b), cutocl_half_to_float(c)));
#endif
}

static uint cutocl_half2_fma(uint a, uint b, uint c) {
#if CUTOCL_NVIDIA_ARCH >= 53
  __asm__("fma.rn.f16x2 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
  return c;
#else
  return upsample(cutocl_half_fma(a >> 16, b >> 16, c >> 16), cutocl_half_fma(a, b, c));
#endif
}

static ushort cutocl_atomic_add_half_SPACE(volatile __SPACE ushort *address, ushort value) {
  ushort old;
#if CUTOCL_NVIDIA_ARCH >= 70
  __asm__ volatile("atom" cutocl_asm_space_SPACE ".add.noftz.f16 %0, [%1], %2;"
                   : "=h"(old)
                   : "l"(address), "h"(value)
                   : "memory");
#else
  do
    old = *address;
  while (cutocl_atomic_cmpxchg_ushort_SPACE(address, old, cutocl_half_add(old, value)) != old);
#endif
  return old;
}

static uint cutocl_atomic_add_half2_SPACE(volatile __SPACE uint *address, uint value) {
  uint old;
#if CUTOCL_NVIDIA_ARCH >= 70
  __asm__ volatile("atom" cutocl_asm_space_SPACE ".add.noftz.f16x2 %0, [%1], %2;"
                   : "=r"(old)
                   : "l"(address), "r"(value)
                   : "memory");
#else
  do
    old = *address;
  while (atomic_cmpxchg(address, old, cutocl_half2_add(old, value)) != old);
#endif
  return old;
}
