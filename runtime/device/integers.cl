// CUDA's integer intrinsics that OpenCL lacks.

// The position of the lowest set bit, counted from 1; 0 if there is none.
static int cutocl_ffs_TYPE(TYPE x) { return 8 * sizeof(TYPE) - clz(x & -x); }

// The position of the set bit that is |offset| set bits above or below `base`, counting `base`.
static uint cutocl_fns(uint mask, uint base, int offset) {
  if (offset == 0)
    return mask >> base & 1 ? base : UINT_MAX;
  uint remaining = abs(offset);
  for (uint position = base; position < 32; position += offset > 0 ? 1 : -1)
    if (mask >> position & 1 && --remaining == 0)
      return position;
  return UINT_MAX;
}

static uint cutocl_brev(uint x) {
#ifdef CUTOCL_NVIDIA
  __asm__("brev.b32 %0, %0;" : "+r"(x));
  return x;
#else
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
  x = (x & 0x00ff00ff) << 8 | (x >> 8 & 0x00ff00ff);
  return rotate(x, 16u);
#endif
}

static ulong cutocl_brevll(ulong x) { return upsample(cutocl_brev(x), cutocl_brev(x >> 32)); }

// Each nibble of the selector picks one of the eight bytes of low and high.
static uint cutocl_byte_perm(uint low, uint high, uint selector) {
  uint result = 0;
#ifdef CUTOCL_NVIDIA
  __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(selector & 0x7777));
#else
  for (int i = 0; i < 4; ++i)
    result |= (uint)(upsample(high, low) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
#endif
  return result;
}

static uint cutocl_funnelshift_lc(uint low, uint high, uint shift) {
#ifdef CUTOCL_NVIDIA
  __asm__("shf.l.clamp.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(shift));
  return low;
#else
  return upsample(high, low) << min(shift, 32u) >> 32;
#endif
}

static uint cutocl_funnelshift_rc(uint low, uint high, uint shift) {
#ifdef CUTOCL_NVIDIA
  __asm__("shf.r.clamp.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(shift));
  return low;
#else
  return upsample(high, low) >> min(shift, 32u);
#endif
}

#define cutocl_funnelshift_l(low, high, shift) cutocl_funnelshift_lc(low, high, (shift) & 31)

#define cutocl_funnelshift_r(low, high, shift) cutocl_funnelshift_rc(low, high, (shift) & 31)

static int cutocl_mul24(int a, int b) {
  return (uint)((int)((uint)a << 8) >> 8) * (uint)((int)((uint)b << 8) >> 8);
}

static uint cutocl_umul24(uint a, uint b) { return (a & 0xffffff) * (b & 0xffffff); }

#define cutocl_asm_signs_int ".s32.s32"

#define cutocl_asm_signs_uint ".u32.u32"

// The `bits` bits of a word that begin at `start`, extended by the word's own sign.
static uint cutocl_field_TYPE(TYPE word, int start, int bits) {
  return (TYPE)((uint)word << (32 - start - bits)) >> (32 - bits);
}

// Adds the dot product of the bytes of a and b to `sum`.
static TYPE cutocl_dp4a_TYPE(TYPE a, TYPE b, TYPE sum) {
#ifdef CUTOCL_NVIDIA
  __asm__("dp4a" cutocl_asm_signs_TYPE " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
#else
  for (int start = 0; start < 32; start += 8)
    sum += cutocl_field_TYPE(a, start, 8) * cutocl_field_TYPE(b, start, 8);
#endif
  return sum;
}

// Adds the dot product of the halves of a and the two low bytes of b to `sum`.
static TYPE cutocl_dp2a_lo_TYPE(TYPE a, TYPE b, TYPE sum) {
#ifdef CUTOCL_NVIDIA
  __asm__("dp2a.lo" cutocl_asm_signs_TYPE " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
#else
  for (int start = 0; start < 16; start += 8)
    sum += cutocl_field_TYPE(a, 2 * start, 16) * cutocl_field_TYPE(b, start, 8);
#endif
  return sum;
}

#define cutocl_dp2a_hi_TYPE(a, b, sum) cutocl_dp2a_lo_TYPE(a, (b) >> 16, sum)

#define cutocl_lanes_add(a, b) ((a) + (b))

#define cutocl_lanes_subtract(a, b) ((a) - (b))

#define cutocl_lanes_equal(a, b) ((a) == (b))

#define cutocl_lanes_greater(a, b) ((a) > (b))

// Halves round away from zero.
static TYPE cutocl_lanes_average_TYPE(TYPE a, TYPE b) {
  return select(rhadd(a, b), hadd(a, b), hadd(a, b));
}

static uint cutocl_lanes_distance4(uint a, uint b) {
#ifdef CUTOCL_NVIDIA
  __asm__("vabsdiff4.u32.u32.u32 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(0));
  return a;
#else
  return as_uint(abs_diff(as_uchar4(a), as_uchar4(b)));
#endif
}

static uint cutocl_lanes_sum2(uint a) { return (a & 0xffff) + (a >> 16); }

#define cutocl_lanes_sum4(a) cutocl_dp4a_uint(a, 0x01010101, 0)
