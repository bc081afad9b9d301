// IEEE half precision: __half, __half2 and their functions.
#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "vector_types.h"

typedef struct __half_raw {
  unsigned short x;
} __half_raw;

typedef struct __align__(4) __half2_raw {
  unsigned short x, y;
} __half2_raw;

#ifdef __cplusplus
#pragma GCC system_header
struct __nv_bfloat16;

#define __Scalar __half
#define __Pair __half2
#define __Other __nv_bfloat16
#define __Format fp16
#define __FORMAT_NAME "half"
#define __FRACTION_BITS 10
#define __NAME(before, after) before##half##after
#define __RAW(count) __half##count##_raw
#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define __NO_CONVERSIONS
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define __NO_OPERATORS
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define __NO_PAIR_OPERATORS
#endif
#include "cutocl/half/format.inc"

typedef __half __nv_half, nv_half;
typedef __half2 __nv_half2, nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#endif
