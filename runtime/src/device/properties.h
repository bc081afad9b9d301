// Describes an OpenCL device in CUDA's terms.
#pragma once

#include "device/device.h"

namespace cutocl::runtime {

inline constexpr size_t kPitchAlignment = 512;

cudaDeviceProp properties_of(const Device &device);

}  // namespace cutocl::runtime
