// Integer arithmetic and bit manipulation.
#pragma once

#include "../../vector_types.h"
#include "opencl.h"

__CUTOCL_FORWARD int __popc(unsigned x) { return (int)__cutocl::cl::popcount(x); }
__CUTOCL_FORWARD int __popcll(unsigned long long x) { return (int)__cutocl::cl::popcount(x); }
__CUTOCL_ROW("clz", int __clz(int))
__CUTOCL_FORWARD int __clzll(long long x) { return (int)__cutocl::cl::clz(x); }
__CUTOCL_ROW("cutocl_ffs_uint", int __ffs(int))
__CUTOCL_ROW("cutocl_ffs_ulong", int __ffsll(long long))
__CUTOCL_ROW("cutocl_fns", unsigned __fns(unsigned, unsigned, int))
__CUTOCL_ROW("cutocl_brev", unsigned __brev(unsigned))
__CUTOCL_ROW("cutocl_brevll", unsigned long long __brevll(unsigned long long))
__CUTOCL_ROW("cutocl_byte_perm", unsigned __byte_perm(unsigned, unsigned, unsigned))

__CUTOCL_ROW("cutocl_funnelshift_l", unsigned __funnelshift_l(unsigned, unsigned, unsigned))
__CUTOCL_ROW("cutocl_funnelshift_r", unsigned __funnelshift_r(unsigned, unsigned, unsigned))
__CUTOCL_ROW("cutocl_funnelshift_lc", unsigned __funnelshift_lc(unsigned, unsigned, unsigned))
__CUTOCL_ROW("cutocl_funnelshift_rc", unsigned __funnelshift_rc(unsigned, unsigned, unsigned))

__CUTOCL_ROW("hadd", int __hadd(int, int))
__CUTOCL_ROW("hadd", unsigned __uhadd(unsigned, unsigned))
__CUTOCL_ROW("rhadd", int __rhadd(int, int))
__CUTOCL_ROW("rhadd", unsigned __urhadd(unsigned, unsigned))
__CUTOCL_ROW("mul_hi", int __mulhi(int, int))
__CUTOCL_ROW("mul_hi", unsigned __umulhi(unsigned, unsigned))
__CUTOCL_ROW("mul_hi", long long __mul64hi(long long, long long))
__CUTOCL_ROW("mul_hi", unsigned long long __umul64hi(unsigned long long, unsigned long long))

// OpenCL's mul24 is undefined for operands beyond 24 bits; CUDA's ignores the high bits.
__CUTOCL_ROW("cutocl_mul24", int __mul24(int, int))
__CUTOCL_ROW("cutocl_umul24", unsigned __umul24(unsigned, unsigned))

__CUTOCL_FORWARD unsigned __sad(int x, int y, unsigned z) {
  return __cutocl::cl::distance<unsigned>(x, y) + z;
}
__CUTOCL_FORWARD unsigned __usad(unsigned x, unsigned y, unsigned z) {
  return __cutocl::cl::abs_diff(x, y) + z;
}

#define __CUTOCL_DOT_PRODUCT(name, opencl, T, Left, Right)                                         \
  __CUTOCL_ROW(opencl, T name(T, T, T))                                                            \
  __CUTOCL_FORWARD T name(Left a, Right b, T sum) {                                                \
    return name(__cutocl::cl::as<T>(a), __cutocl::cl::as<T>(b), sum);                              \
  }

__CUTOCL_DOT_PRODUCT(__dp4a, "cutocl_dp4a_{type}", int, char4, char4)
__CUTOCL_DOT_PRODUCT(__dp4a, "cutocl_dp4a_{type}", unsigned, uchar4, uchar4)
__CUTOCL_DOT_PRODUCT(__dp2a_lo, "cutocl_dp2a_lo_{type}", int, short2, char4)
__CUTOCL_DOT_PRODUCT(__dp2a_lo, "cutocl_dp2a_lo_{type}", unsigned, ushort2, uchar4)
__CUTOCL_DOT_PRODUCT(__dp2a_hi, "cutocl_dp2a_hi_{type}", int, short2, char4)
__CUTOCL_DOT_PRODUCT(__dp2a_hi, "cutocl_dp2a_hi_{type}", unsigned, ushort2, uchar4)

__CUTOCL_FORWARD unsigned short __nv_bswap16(unsigned short x) {
  return (unsigned short)__byte_perm(x, 0, 0x01);
}
__CUTOCL_FORWARD unsigned __nv_bswap32(unsigned x) { return __byte_perm(x, 0, 0x0123); }
inline __device__ unsigned long long __nv_bswap64(unsigned long long x) {
  return (unsigned long long)__nv_bswap32((unsigned)x) << 32 | __nv_bswap32((unsigned)(x >> 32));
}
