// The calls by which a kernel launches and awaits others. OpenCL 1.2 cannot, but libraries name
// them in code that no kernel reaches.
#pragma once

#include "../../driver_types.h"
#include "opencl.h"

#ifdef __CUTOCL_TRANSLATOR__
#define __CUTOCL_NESTED(...)                                                                       \
  __CUTOCL_REFUSE("device-launch", "launch kernels from the host, and wait for them there")        \
  __device__ __VA_ARGS__;
#else
#define __CUTOCL_NESTED(...) __CUTOCL_ROW("", __VA_ARGS__)
#endif

__CUTOCL_NESTED(void *cudaGetParameterBuffer(size_t, size_t))
__CUTOCL_NESTED(cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned, cudaStream_t))
__CUTOCL_NESTED(cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance())

#undef __CUTOCL_NESTED
