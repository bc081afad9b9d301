// The CUDA runtime: its C interface, the C++ overloads, and in CUDA source the device language.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "vector_functions.h"

#ifdef __cplusplus
extern "C++" {
#include "cutocl/api/overloads.h"
}
#endif

#ifdef __CUDACC__
#include "cutocl/device.h"
#include "cutocl/launch.h"
extern "C++" {
#include "cutocl/closure_traits.h"
#include "cutocl/texture/functions.h"
}
#endif

#endif
