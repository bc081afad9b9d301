// Judges a device's sub-groups by their sizes and their shuffles.
#include "device/warps.h"

#include <algorithm>

namespace cutocl::runtime {
namespace {

bool can_shuffle(const Device &device) {
  return !device.quirks.emulates_sub_groups &&
         (device.quirks.has_wavefront_builtins || device.has_extension("cl_intel_subgroups") ||
          (device.has_extension("cl_khr_subgroup_shuffle") &&
           device.has_extension("cl_khr_subgroup_ballot")));
}

}  // namespace

bool can_require_lanes(const Device &device, size_t lanes) {
  return device.has_extension("cl_intel_required_subgroup_size") &&
         std::ranges::count(device.sub_group_sizes, lanes) > 0;
}

bool may_shuffle_in(const Device &device, size_t lanes) {
  return can_shuffle(device) &&
         (can_require_lanes(device, lanes) ||
          std::ranges::all_of(device.sub_group_sizes, [&](size_t size) { return size == lanes; }));
}

Warps warps_of(const Device &device) {
  if (device.quirks.takes_ptx)
    return Warps::Native;
  // The compiler chooses among the sizes for each kernel, so all must do.
  const bool holds_whole_warps = !device.sub_group_sizes.empty() &&
                                 std::ranges::all_of(device.sub_group_sizes, [](size_t size) {
                                   return size == kWarpSize || size == 2UL * kWarpSize;
                                 });
  return can_shuffle(device) && (holds_whole_warps || can_require_lanes(device, kWarpSize))
             ? Warps::SubGroups
             : Warps::Emulated;
}

}  // namespace cutocl::runtime
