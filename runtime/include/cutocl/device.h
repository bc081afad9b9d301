// Everything that device code may use without including a header.
#pragma once

#include "../device_launch_parameters.h"
#include "../vector_functions.h"

#ifdef __CUTOCL_TRANSLATOR__
__CUTOCL_BARRIER("barrier") __device__ void __syncthreads();
#else
inline void __syncthreads() {}
#endif
