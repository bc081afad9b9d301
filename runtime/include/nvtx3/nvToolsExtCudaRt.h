// NVTX's names for the runtime API's objects. They do nothing.
#pragma once

#include "nvToolsExtCuda.h"
#include <driver_types.h>

__CUTOCL_NVTX_NAMES(nvtxNameCudaDevice, int)
__CUTOCL_NVTX_NAMES(nvtxNameCudaStream, cudaStream_t)
__CUTOCL_NVTX_NAMES(nvtxNameCudaEvent, cudaEvent_t)

#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
