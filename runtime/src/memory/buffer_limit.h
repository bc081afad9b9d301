// A device may allow far less in one buffer than it has in all, which no CUDA program expects.
#pragma once

#include "device/device.h"

namespace cutocl::runtime {

/// Call when `size` bytes could not be had. Fails, naming the limit, if they are beyond it. The
/// driver is asked first, since some allow more than they promise.
void blame_buffer_limit(const Device &device, size_t size);

/// What cudaMemGetInfo calls free: a size that one allocation can have.
size_t free_bytes(const Device &device, size_t bytes_in_use);

}  // namespace cutocl::runtime
