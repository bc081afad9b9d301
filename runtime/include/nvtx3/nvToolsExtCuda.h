// NVTX's names for the driver API's objects. They do nothing.
#pragma once

#include "nvToolsExt.h"
#include <cuda.h>

#define __CUTOCL_NVTX_NAMES(call, Object)                                                          \
  static inline void call##A(Object object, const char *name) { (void)object, (void)name; }        \
  static inline void call##W(Object object, const wchar_t *name) { (void)object, (void)name; }

__CUTOCL_NVTX_NAMES(nvtxNameCuDevice, CUdevice)
__CUTOCL_NVTX_NAMES(nvtxNameCuContext, CUcontext)
__CUTOCL_NVTX_NAMES(nvtxNameCuStream, CUstream)
__CUTOCL_NVTX_NAMES(nvtxNameCuEvent, CUevent)

#define nvtxNameCuDevice nvtxNameCuDeviceA
#define nvtxNameCuContext nvtxNameCuContextA
#define nvtxNameCuStream nvtxNameCuStreamA
#define nvtxNameCuEvent nvtxNameCuEventA
