// Conversions with a stated rounding, and reinterpretations of bits.
#pragma once

#include "c_library.h"

// Applies `form` to CUDA's and OpenCL's suffix for each rounding.
#define __CUTOCL_EACH_ROUNDING(form, ...)                                                          \
  form(rn, rte, __VA_ARGS__) form(rz, rtz, __VA_ARGS__) form(ru, rtp, __VA_ARGS__)                 \
      form(rd, rtn, __VA_ARGS__)

#define __CUTOCL_CONVERSION(mode, rounding, name, saturation, To, From)                            \
  __CUTOCL_ROW("convert_{type}" saturation "_" #rounding, To name##_##mode(From))

// NVIDIA turns NaN into the top bit alone where either type has 64 bits; OpenCL turns it into 0.
#define __CUTOCL_WIDE_CONVERSION(mode, rounding, name, To, From)                                   \
  inline __device__ To name##_##mode(From x) {                                                     \
    return isnan(x) ? (To)(1ULL << (8 * sizeof(To) - 1)) : __cutocl::cl::to_##rounding<To>(x);     \
  }

#define __CUTOCL_TO_INTEGER(mode, rounding, ...)                                                   \
  template <class To, class From>                                                                  \
  __CUTOCL_ROW("convert_{type}_sat_" #rounding, To to_##rounding(From))

namespace __cutocl {
namespace cl {
__CUTOCL_EACH_ROUNDING(__CUTOCL_TO_INTEGER, )
}
}  // namespace __cutocl

__CUTOCL_EACH_ROUNDING(__CUTOCL_CONVERSION, __float2int, "_sat", int, float)
__CUTOCL_EACH_ROUNDING(__CUTOCL_CONVERSION, __float2uint, "_sat", unsigned, float)
__CUTOCL_EACH_ROUNDING(__CUTOCL_WIDE_CONVERSION, __float2ll, long long, float)
__CUTOCL_EACH_ROUNDING(__CUTOCL_WIDE_CONVERSION, __float2ull, unsigned long long, float)
__CUTOCL_EACH_ROUNDING(__CUTOCL_WIDE_CONVERSION, __double2int, int, double)
__CUTOCL_EACH_ROUNDING(__CUTOCL_WIDE_CONVERSION, __double2uint, unsigned, double)
__CUTOCL_EACH_ROUNDING(__CUTOCL_WIDE_CONVERSION, __double2ll, long long, double)
__CUTOCL_EACH_ROUNDING(__CUTOCL_WIDE_CONVERSION, __double2ull, unsigned long long, double)

__CUTOCL_EACH_ROUNDING(__CUTOCL_CONVERSION, __int2float, "", float, int)
__CUTOCL_EACH_ROUNDING(__CUTOCL_CONVERSION, __uint2float, "", float, unsigned)
__CUTOCL_EACH_ROUNDING(__CUTOCL_CONVERSION, __ll2float, "", float, long long)
__CUTOCL_EACH_ROUNDING(__CUTOCL_CONVERSION, __ull2float, "", float, unsigned long long)
__CUTOCL_EACH_ROUNDING(__CUTOCL_CONVERSION, __double2float, "", float, double)
__CUTOCL_EACH_ROUNDING(__CUTOCL_CONVERSION, __ll2double, "", double, long long)
__CUTOCL_EACH_ROUNDING(__CUTOCL_CONVERSION, __ull2double, "", double, unsigned long long)
__CUTOCL_ROW("convert_{type}", double __int2double_rn(int))
__CUTOCL_ROW("convert_{type}", double __uint2double_rn(unsigned))

__CUTOCL_ROW("as_{type}", int __float_as_int(float))
__CUTOCL_ROW("as_{type}", unsigned __float_as_uint(float))
__CUTOCL_ROW("as_{type}", float __int_as_float(int))
__CUTOCL_ROW("as_{type}", float __uint_as_float(unsigned))
__CUTOCL_ROW("as_{type}", long long __double_as_longlong(double))
__CUTOCL_ROW("as_{type}", double __longlong_as_double(long long))

namespace __cutocl {
namespace cl {
__CUTOCL_ROW("upsample", long long upsample(int, unsigned))
}
}  // namespace __cutocl

__CUTOCL_FORWARD int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
__CUTOCL_FORWARD int __double2loint(double x) { return (int)__double_as_longlong(x); }
__CUTOCL_FORWARD double __hiloint2double(int high, int low) {
  return __longlong_as_double(__cutocl::cl::upsample(high, low));
}
