// Describes an OpenCL device in CUDA's terms.
#pragma once

#include <optional>

#include "device/device.h"

namespace cutocl::runtime {

inline constexpr size_t kPitchAlignment = 512;

/// From then on, no device has less than kDefaultSharedBytes in its properties.
void report_default_shared_memory();

cudaDeviceProp properties_of(const Device &device);
/// `which` is a cudaDeviceAttr. Nothing if there is no such attribute.
std::optional<int> attribute_of(const cudaDeviceProp &prop, int which);

}  // namespace cutocl::runtime
