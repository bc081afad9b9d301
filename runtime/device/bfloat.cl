// The bfloat16 format, with the functions that half.cl has for half precision.

static float cutocl_bfloat_to_float(ushort bits) { return as_float((uint)bits << 16); }

static ushort cutocl_bfloat_from_float(float x) {
#if CUTOCL_NVIDIA_ARCH >= 80
  ushort bits;
  __asm__("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
#else
  return isnan(x) ? 0x7fff : (as_uint(x) + 0x7fff + (as_uint(x) >> 16 & 1)) >> 16;
#endif
}

static uint cutocl_bfloat2_from_floats(float low, float high) {
#if CUTOCL_NVIDIA_ARCH >= 80
  uint bits;
  __asm__("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(bits) : "f"(high), "f"(low));
  return bits;
#else
  return upsample(cutocl_bfloat_from_float(high), cutocl_bfloat_from_float(low));
#endif
}

// Sets a to a op b, which is `instruction` in PTX, and yields nothing.
#if CUTOCL_NVIDIA_ARCH >= 90
#define cutocl_bfloat_apply(instruction, a, op, b)                                                 \
  __asm__(instruction ".bf16 %0, %0, %1;" : "+h"(a) : "h"(b))
#else
#define cutocl_bfloat_apply(instruction, a, op, b)                                                 \
  a = cutocl_bfloat_from_float(cutocl_bfloat_to_float(a) op cutocl_bfloat_to_float(b))
#endif

#if CUTOCL_NVIDIA_ARCH >= 90
#define cutocl_bfloat2_apply(instruction, a, op, b)                                                \
  __asm__(instruction ".bf16x2 %0, %0, %1;" : "+r"(a) : "r"(b))
#else
#define cutocl_bfloat2_apply(instruction, a, op, b)                                                \
  a = cutocl_bfloat2_from_floats(cutocl_bfloat_to_float(a) op cutocl_bfloat_to_float(b),           \
                                 cutocl_bfloat_to_float(a >> 16)                                   \
                                     op cutocl_bfloat_to_float(b >> 16))
#endif

static ushort cutocl_bfloat_add(ushort a, ushort b) {
  cutocl_bfloat_apply("add", a, +, b);
  return a;
}

static ushort cutocl_bfloat_sub(ushort a, ushort b) {
  cutocl_bfloat_apply("sub", a, -, b);
  return a;
}

static ushort cutocl_bfloat_mul(ushort a, ushort b) {
  cutocl_bfloat_apply("mul", a, *, b);
  return a;
}

static ushort cutocl_bfloat_add_rn(ushort a, ushort b) {
  cutocl_bfloat_apply("add.rn", a, +, b);
  return a;
}

static ushort cutocl_bfloat_sub_rn(ushort a, ushort b) {
  cutocl_bfloat_apply("sub.rn", a, -, b);
  return a;
}

static ushort cutocl_bfloat_mul_rn(ushort a, ushort b) {
  cutocl_bfloat_apply("mul.rn", a, *, b);
  return a;
}

static uint cutocl_bfloat2_add(uint a, uint b) {
  cutocl_bfloat2_apply("add", a, +, b);
  return a;
}

static uint cutocl_bfloat2_sub(uint a, uint b) {
  cutocl_bfloat2_apply("sub", a, -, b);
  return a;
}

static uint cutocl_bfloat2_mul(uint a, uint b) {
  cutocl_bfloat2_apply("mul", a, *, b);
  return a;
}

static uint cutocl_bfloat2_add_rn(uint a, uint b) {
  cutocl_bfloat2_apply("add.rn", a, +, b);
  return a;
}

static uint cutocl_bfloat2_sub_rn(uint a, uint b) {
  cutocl_bfloat2_apply("sub.rn", a, -, b);
  return a;
}

static uint cutocl_bfloat2_mul_rn(uint a, uint b) {
  cutocl_bfloat2_apply("mul.rn", a, *, b);
  return a;
}

static ushort cutocl_bfloat_fma(ushort a, ushort b, ushort c) {
#if CUTOCL_NVIDIA_ARCH >= 80
  __asm__("fma.rn.bf16 %0, %1, %2, %0;" : "+h"(c) : "h"(a), "h"(b));
  return c;
#else
  return cutocl_bfloat_from_float(cutocl_fma_to_odd(
      cutocl_bfloat_to_float(a), cutocl_bfloat_to_float(b), cutocl_bfloat_to_float(c)));
#endif
}

static uint cutocl_bfloat2_fma(uint a, uint b, uint c) {
#if CUTOCL_NVIDIA_ARCH >= 80
  __asm__("fma.rn.bf16x2 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
  return c;
#else
  return upsample(cutocl_bfloat_fma(a >> 16, b >> 16, c >> 16), cutocl_bfloat_fma(a, b, c));
#endif
}

static ushort cutocl_atomic_add_bfloat_SPACE(volatile __SPACE ushort *address, ushort value) {
  ushort old;
#if CUTOCL_NVIDIA_ARCH >= 90
  __asm__ volatile("atom" cutocl_asm_space_SPACE ".add.noftz.bf16 %0, [%1], %2;"
                   : "=h"(old)
                   : "l"(address), "h"(value)
                   : "memory");
#else
  do
    old = *address;
  while (cutocl_atomic_cmpxchg_ushort_SPACE(address, old, cutocl_bfloat_add(old, value)) != old);
#endif
  return old;
}

static uint cutocl_atomic_add_bfloat2_SPACE(volatile __SPACE uint *address, uint value) {
  uint old;
#if CUTOCL_NVIDIA_ARCH >= 90
  __asm__ volatile("atom" cutocl_asm_space_SPACE ".add.noftz.bf16x2 %0, [%1], %2;"
                   : "=r"(old)
                   : "l"(address), "r"(value)
                   : "memory");
#else
  do
    old = *address;
  while (atomic_cmpxchg(address, old, cutocl_bfloat2_add(old, value)) != old);
#endif
  return old;
}
