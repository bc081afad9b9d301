// Judges a device's sub-groups by their sizes and their shuffles.
#include "device/warps.h"

#include <algorithm>

namespace cutocl::runtime {

bool can_require_warp_size(const Device &device) {
  return device.has_extension("cl_intel_required_subgroup_size") &&
         std::ranges::count(device.sub_group_sizes, kWarpSize) > 0;
}

Warps warps_of(const Device &device) {
  if (device.quirks.takes_ptx)
    return Warps::Native;
  if (device.quirks.emulates_sub_groups)
    return Warps::Emulated;
  const bool can_shuffle = device.quirks.has_wavefront_builtins ||
                           device.has_extension("cl_intel_subgroups") ||
                           (device.has_extension("cl_khr_subgroup_shuffle") &&
                            device.has_extension("cl_khr_subgroup_ballot"));
  // The compiler chooses among the sizes for each kernel, so all must do.
  const bool holds_whole_warps = !device.sub_group_sizes.empty() &&
                                 std::ranges::all_of(device.sub_group_sizes, [](size_t size) {
                                   return size == kWarpSize || size == 2UL * kWarpSize;
                                 });
  return can_shuffle && (holds_whole_warps || can_require_warp_size(device)) ? Warps::SubGroups
                                                                             : Warps::Emulated;
}

}  // namespace cutocl::runtime
