// What stands for a warp on a device, as far as its driver says.
#pragma once

#include <cstdint>

#include "device/device.h"

namespace cutocl::runtime {

enum class Warps : std::uint8_t {
  Native,     // NVIDIA's own
  SubGroups,  // a sub-group, or half of one
  Emulated,   // values pass through local memory
};

/// Whether a kernel can ask for sub-groups of exactly one warp.
bool can_require_warp_size(const Device &device);

Warps warps_of(const Device &device);

}  // namespace cutocl::runtime
