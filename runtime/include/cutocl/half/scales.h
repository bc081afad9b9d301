// The part of cuda_fp8.h for E8M0: a power of two from 2^-127 to 2^127, or NaN, with no sign.
#pragma once

// The sign is dropped. Only rounding towards zero and upwards is defined.
__CUTOCL_BOTH __nv_fp8_storage_t __nv_cvt_float_to_e8m0(float x, __nv_saturation_t saturation,
                                                        cudaRoundMode rounding) {
  const unsigned magnitude = __cutocl::bits_of(x) & 0x7fffffff;
  if (magnitude > 0x7f800000)
    return 0xff;
  // The least scale is the subnormal float that has only its first bit.
  const bool goes_up =
      rounding == cudaRoundPosInf && magnitude > 0x400000 && (magnitude & 0x7fffff) != 0;
  const unsigned scale = (magnitude >> 23) + goes_up;
  return scale == 0xff && saturation == __NV_SATFINITE ? 0xfe : scale;
}

__CUTOCL_BOTH __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
  return __nv_bfloat16_raw{(unsigned short)(x == 0xff ? 0x7fff : x == 0 ? 0x40 : x << 7)};
}

__CUTOCL_BOTH __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t x) {
  return __nv_bfloat162_raw{__nv_cvt_e8m0_to_bf16raw(x).x, __nv_cvt_e8m0_to_bf16raw(x >> 8).x};
}

__CUTOCL_BOTH __nv_fp8_storage_t __nv_cvt_double_to_e8m0(double x, __nv_saturation_t saturation,
                                                         cudaRoundMode rounding) {
  return __nv_cvt_float_to_e8m0(__cutocl::round_to_odd(x), saturation, rounding);
}

__CUTOCL_BOTH __nv_fp8_storage_t __nv_cvt_bfloat16raw_to_e8m0(__nv_bfloat16_raw x,
                                                              __nv_saturation_t saturation,
                                                              cudaRoundMode rounding) {
  return __nv_cvt_float_to_e8m0(__cutocl::bf16::widen(x.x), saturation, rounding);
}

#define __CUTOCL_TO_SCALES(name, Pair, single, Part)                                               \
  __CUTOCL_BOTH __nv_fp8x2_storage_t __nv_cvt_##name##_to_e8m0x2(                                  \
      Pair v, __nv_saturation_t saturation, cudaRoundMode rounding) {                              \
    return __nv_cvt_##single##_to_e8m0(Part{v.x}, saturation, rounding) |                          \
           __nv_cvt_##single##_to_e8m0(Part{v.y}, saturation, rounding) << 8;                      \
  }

__CUTOCL_TO_SCALES(float2, float2, float, float)
__CUTOCL_TO_SCALES(double2, double2, double, double)
__CUTOCL_TO_SCALES(bfloat162raw, __nv_bfloat162_raw, bfloat16raw, __nv_bfloat16_raw)

struct __nv_fp8_e8m0 {
  __nv_fp8_storage_t __x;
  __nv_fp8_e8m0() = default;
  explicit __host__ __device__ __nv_fp8_e8m0(float v)
      : __x(__nv_cvt_float_to_e8m0(v, __NV_SATFINITE, cudaRoundPosInf)) {}
  explicit __host__ __device__ __nv_fp8_e8m0(double v)
      : __x(__nv_cvt_double_to_e8m0(v, __NV_SATFINITE, cudaRoundPosInf)) {}
  explicit __host__ __device__ __nv_fp8_e8m0(__half v) : __nv_fp8_e8m0(__half2float(v)) {}
  explicit __host__ __device__ __nv_fp8_e8m0(__nv_bfloat16 v)
      : __nv_fp8_e8m0(__bfloat162float(v)) {}
  template <class T, __cutocl::IfIntegral<T> = 0>
  explicit __host__ __device__ __nv_fp8_e8m0(T v) : __nv_fp8_e8m0(__cutocl::round_to_odd(v)) {}
  explicit __host__ __device__ operator __nv_bfloat16() const {
    return __nv_cvt_e8m0_to_bf16raw(__x);
  }
  explicit __host__ __device__ operator float() const {
    return __bfloat162float(operator __nv_bfloat16());
  }
  explicit __host__ __device__ operator double() const { return operator float(); }
  explicit __host__ __device__ operator __half() const { return __float2half(operator float()); }
  explicit __host__ __device__ operator bool() const { return true; }
  template <class T, __cutocl::IfIntegral<T> = 0> explicit __host__ __device__ operator T() const {
    return __cutocl::saturate_whole<T>(operator float());
  }
};

struct __nv_fp8x2_e8m0 {
  __nv_fp8x2_storage_t __x;
  __nv_fp8x2_e8m0() = default;
  template <class Pair, class = decltype(Pair::y)>
  explicit __host__ __device__ __nv_fp8x2_e8m0(Pair v)
      : __x(__nv_fp8_e8m0(v.x).__x | __nv_fp8_e8m0(v.y).__x << 8) {}
  explicit __host__ __device__ operator __nv_bfloat162() const {
    return __nv_cvt_e8m0x2_to_bf162raw(__x);
  }
  explicit __host__ __device__ operator float2() const {
    return __bfloat1622float2(operator __nv_bfloat162());
  }
  explicit __host__ __device__ operator __half2() const {
    return __float22half2_rn(operator float2());
  }
};

__CUTOCL_STORAGE_OF_FOUR(fp8, e8m0)
