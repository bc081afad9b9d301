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

/// Whether a kernel can ask for sub-groups of exactly this size.
bool can_require_lanes(const Device &device, size_t lanes);
/// Whether it may get sub-groups of just this size that can shuffle. Only a probe can tell if the
/// driver lists no sizes, as Arm's does not.
bool may_shuffle_in(const Device &device, size_t lanes);

Warps warps_of(const Device &device);

}  // namespace cutocl::runtime
