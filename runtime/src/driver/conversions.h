// Turns the driver's descriptions into the runtime's. These are called without the mutex.
#pragma once

#include "driver/frame.h"

namespace cutocl::runtime {

cudaMemcpy3DParms as_runtime_copy(const CUDA_MEMCPY3D &given);

cudaChannelFormatDesc to_channels(CUarray_format name, unsigned count);
CUarray_format format_of(const cudaChannelFormatDesc &channels);

/// The address of each of a kernel's arguments, in the buffer that a launch's `extra` names.
std::vector<void *> unpack_extra(const void *function, void **extra);

}  // namespace cutocl::runtime
