// The built-in variables that tell a thread where it is.
#pragma once
#define __DEVICE_LAUNCH_PARAMETERS_H__

#include "vector_types.h"

#ifdef __CUTOCL_TRANSLATOR__
extern const __device__ __CUTOCL_WORK_ITEM uint3 threadIdx;
extern const __device__ __CUTOCL_WORK_ITEM uint3 blockIdx;
extern const __device__ __CUTOCL_WORK_ITEM dim3 blockDim;
extern const __device__ __CUTOCL_WORK_ITEM dim3 gridDim;
#elif defined(__cplusplus)
// Device code that the host compiler still sees must link, though it never runs.
static constexpr uint3 threadIdx = {0, 0, 0};
static constexpr uint3 blockIdx = {0, 0, 0};
static constexpr dim3 blockDim;
static constexpr dim3 gridDim;
#endif

#ifndef __CUTOCL_CEDES_warpSize
static const int warpSize = 32;
#endif
