// The classes of the formats of 8, 6 and 4 bits, which serve for storage and have no arithmetic.
#pragma once

#include "../../cuda_bf16.h"

namespace __cutocl {
template <class T>
using IfIntegral = typename std::enable_if<std::is_integral<T>::value, int>::type;
}

#define __CUTOCL_STORAGE_OF_FOUR(fp, suffix)                                                       \
  struct __nv_##fp##x4_##suffix {                                                                  \
    typedef __nv_##fp##x2_##suffix __Two;                                                          \
    __nv_##fp##x4_storage_t __x;                                                                   \
    __nv_##fp##x4_##suffix() = default;                                                            \
    template <class Pair>                                                                          \
    explicit __host__ __device__ __nv_##fp##x4_##suffix(Pair low, Pair high)                       \
        : __x(__Two(low).__x | (unsigned)__Two(high).__x << 8 * sizeof(__Two)) {}                  \
    explicit __host__ __device__ __nv_##fp##x4_##suffix(float4 v)                                  \
        : __nv_##fp##x4_##suffix(make_float2(v.x, v.y), make_float2(v.z, v.w)) {}                  \
    explicit __host__ __device__ __nv_##fp##x4_##suffix(double4 v)                                 \
        : __nv_##fp##x4_##suffix(make_double2(v.x, v.y), make_double2(v.z, v.w)) {}                \
    explicit __host__ __device__ operator float4() const {                                         \
      __Two first, second;                                                                         \
      first.__x = __x, second.__x = __x >> 8 * sizeof(__Two);                                      \
      const float2 low = first.operator float2(), high = second.operator float2();                 \
      return make_float4(low.x, low.y, high.x, high.y);                                            \
    }                                                                                              \
  };

#define __CUTOCL_STORE(Class, T, name, ...)                                                        \
  explicit __host__ __device__ Class(T v) : __x(__nv_cvt_##name(v, __VA_ARGS__)) {}

// The last arguments are those that follow the number in a conversion to the format.
#define __CUTOCL_STORAGE_TYPES(fp, suffix, format, ...)                                            \
  struct __nv_##fp##_##suffix {                                                                    \
    __nv_##fp##_storage_t __x;                                                                     \
    __nv_##fp##_##suffix() = default;                                                              \
    __CUTOCL_STORE(__nv_##fp##_##suffix, float, float_to_##fp, __VA_ARGS__)                        \
    __CUTOCL_STORE(__nv_##fp##_##suffix, double, double_to_##fp, __VA_ARGS__)                      \
    __CUTOCL_STORE(__nv_##fp##_##suffix, __half, halfraw_to_##fp, __VA_ARGS__)                     \
    __CUTOCL_STORE(__nv_##fp##_##suffix, __nv_bfloat16, bfloat16raw_to_##fp, __VA_ARGS__)          \
    template <class T, __cutocl::IfIntegral<T> = 0>                                                \
    explicit __host__ __device__ __nv_##fp##_##suffix(T v) : __nv_##fp##_##suffix((float)v) {}     \
    explicit __host__ __device__ operator __half() const {                                         \
      return __nv_cvt_##fp##_to_halfraw(__x, format);                                              \
    }                                                                                              \
    explicit __host__ __device__ operator float() const {                                          \
      return __half2float(operator __half());                                                      \
    }                                                                                              \
    explicit __host__ __device__ operator double() const { return operator float(); }              \
    explicit __host__ __device__ operator __nv_bfloat16() const {                                  \
      return __float2bfloat16(operator float());                                                   \
    }                                                                                              \
    explicit __host__ __device__ operator bool() const { return operator float() != 0; }           \
    template <class T, __cutocl::IfIntegral<T> = 0>                                                \
    explicit __host__ __device__ operator T() const {                                              \
      return __cutocl::saturate_whole<T>(operator float());                                        \
    }                                                                                              \
  };                                                                                               \
  struct __nv_##fp##x2_##suffix {                                                                  \
    __nv_##fp##x2_storage_t __x;                                                                   \
    __nv_##fp##x2_##suffix() = default;                                                            \
    __CUTOCL_STORE(__nv_##fp##x2_##suffix, float2, float2_to_##fp##x2, __VA_ARGS__)                \
    __CUTOCL_STORE(__nv_##fp##x2_##suffix, double2, double2_to_##fp##x2, __VA_ARGS__)              \
    __CUTOCL_STORE(__nv_##fp##x2_##suffix, __half2, halfraw2_to_##fp##x2, __VA_ARGS__)             \
    __CUTOCL_STORE(__nv_##fp##x2_##suffix, __nv_bfloat162, bfloat16raw2_to_##fp##x2, __VA_ARGS__)  \
    explicit __host__ __device__ operator __half2() const {                                        \
      return __nv_cvt_##fp##x2_to_halfraw2(__x, format);                                           \
    }                                                                                              \
    explicit __host__ __device__ operator float2() const {                                         \
      return __half22float2(operator __half2());                                                   \
    }                                                                                              \
  };                                                                                               \
  __CUTOCL_STORAGE_OF_FOUR(fp, suffix)
