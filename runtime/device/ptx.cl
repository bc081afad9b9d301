// PTX instructions that OpenCL C has no operator or built-in for.

// a + b + carry_in, with the carry out in *carry.
static TYPE cutocl_ptx_add_cc_TYPE(TYPE a, TYPE b, uint carry_in, uint *carry) {
  TYPE sum = a + b + carry_in;
  *carry = carry_in ? sum <= a : sum < a;
  return sum;
}

// a - b - borrow_in, with the borrow out in *borrow.
static TYPE cutocl_ptx_sub_cc_TYPE(TYPE a, TYPE b, uint borrow_in, uint *borrow) {
  *borrow = borrow_in ? a <= b : a < b;
  return a - b - borrow_in;
}

// The `length` bits of a that begin at `start`, extended by their top bit if a is signed.
static TYPE cutocl_ptx_bfe_TYPE(TYPE a, uint start, uint length) {
  const uint width = 8 * sizeof a;
  start &= 0xff;
  length &= 0xff;
  if (length == 0)
    return 0;
  uint end = min(start + length, width);
  return cutocl_shr_TYPE((TYPE)((ulong)a << (width - end)), width - end + start);
}

// b, with the `length` bits that begin at `start` replaced by the low bits of a.
static TYPE cutocl_ptx_bfi_TYPE(TYPE a, TYPE b, uint start, uint length) {
  TYPE mask = cutocl_shl_TYPE(cutocl_shl_TYPE(1, length & 0xff) - 1, start & 0xff);
  return (b & ~mask) | (a << start & mask);
}

// The position of the highest bit that is not a sign bit, or all ones if there is none.
static uint cutocl_ptx_bfind_TYPE(TYPE a) { return 8 * sizeof a - 1 - clz(a < 1 && a ? ~a : a); }

// The left shift that takes that bit to the top, or all ones if there is none.
static uint cutocl_ptx_bfind_shift_TYPE(TYPE a) {
  uint position = cutocl_ptx_bfind_TYPE(a);
  return position == UINT_MAX ? position : 8 * sizeof a - 1 - position;
}

// Bit i of the table is the result where the bits of a, b and c spell i.
static uint cutocl_ptx_lop3(uint a, uint b, uint c, uint table) {
  uint result = 0;
#pragma unroll
  for (uint i = 0; i < 8; ++i)
    if (table >> i & 1)
      result |= (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c);
  return result;
}

// Like __byte_perm, but the top bit of a selector's nibble spreads the sign of its byte.
static uint cutocl_ptx_prmt(uint low, uint high, uint selector) {
  uint result = cutocl_byte_perm(low, high, selector);
#pragma unroll
  for (uint i = 0; i < 4; ++i)
    if (selector >> 4 * i & 8)
      result = result >> 8 * i & 0x80 ? result | 0xffu << 8 * i : result & ~(0xffu << 8 * i);
  return result;
}

// Adds the absolute differences of the bytes of a and b to `sum`.
static uint cutocl_ptx_sad4(uint a, uint b, uint sum) {
  uchar4 distance = abs_diff(as_uchar4(a), as_uchar4(b));
  return sum + distance.x + distance.y + distance.z + distance.w;
}

// Takes a subnormal number as a zero of the same sign.
static float cutocl_ptx_ftz(float x) { return fabs(x) < FLT_MIN ? copysign(0.0f, x) : x; }

// The lane from which a shuffle reads, or -1 if that is out of bounds. `mode` is the first letter
// of up, down, bfly or idx; `control` holds the bound, and above it the mask of the segment.
static int cutocl_ptx_shfl_source(char mode, int lane, int operand, int control) {
  int step = operand & 31;
  int segment = control >> 8 & 31;
  int bound = (lane & segment) | (control & 31 & ~segment);
  if (mode == 'u')
    return lane - step >= bound ? lane - step : -1;
  int source = mode == 'd'   ? lane + step
               : mode == 'b' ? lane ^ step
                             : (lane & segment) | (step & ~segment);
  return source <= bound ? source : -1;
}

// PTX's names of the address spaces.
#define cutocl_ptx_space_global "global"
#define cutocl_ptx_space_local "shared"
#define cutocl_ptx_space_constant "const"
#define cutocl_ptx_space_private "local"

// The pointer as CUDA would hand it to inline PTX: as a generic address.
static ulong cutocl_ptx_address_SPACE(__SPACE const volatile void *pointer) {
  ulong address = (ulong)pointer;
  __asm__("cvta." cutocl_ptx_space_SPACE ".u64 %0, %0;" : "+l"(address));
  return address;
}
