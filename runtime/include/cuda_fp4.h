// The 4-bit floating-point format E2M1, of which a byte holds two.
#pragma once
#define __CUDA_FP4_H__
#define __CUDA_FP4_TYPES_EXIST__
#pragma GCC system_header

#include "cuda_fp6.h"

typedef unsigned char __nv_fp4_storage_t;
typedef unsigned char __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;

enum __nv_fp4_interpretation_t { __NV_E2M1 };

__CUTOCL_TINY_CONVERSIONS(fp4, 4, 2, 1)
__CUTOCL_STORAGE_TYPES(fp4, e2m1, __NV_E2M1, __NV_E2M1, cudaRoundNearest)
