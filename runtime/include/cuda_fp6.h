// The 6-bit floating-point formats E2M3 and E3M2, each in the low bits of a byte.
#pragma once
#define __CUDA_FP6_H__
#define __CUDA_FP6_TYPES_EXIST__
#pragma GCC system_header

#include "cutocl/half/tiny_formats.h"

typedef unsigned char __nv_fp6_storage_t;
typedef unsigned short __nv_fp6x2_storage_t;
typedef unsigned int __nv_fp6x4_storage_t;

enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 };

__CUTOCL_TINY_CONVERSIONS(fp6, 8, format == __NV_E2M3 ? 2 : 3, format == __NV_E2M3 ? 3 : 2)
__CUTOCL_STORAGE_TYPES(fp6, e2m3, __NV_E2M3, __NV_E2M3, cudaRoundNearest)
__CUTOCL_STORAGE_TYPES(fp6, e3m2, __NV_E3M2, __NV_E3M2, cudaRoundNearest)
