// The one place that tells drivers apart.
#include "device/quirks.h"

#include <cstdlib>

#include "device/device.h"

namespace cutocl::runtime {
namespace {

Quirks nvidia_quirks(const Device &device) {
  return {.reserved_local_bytes = 16,  // a few bytes, and the rest is aligned to 16
          .takes_ptx = true,
          .fits_registers_to_required_size = true,
          .gains_from_grid_bounds = true,
          .starts_without_flush = true,
          .fills_by_kernel = true,
          // The record of a fault must outlive the context, so it needs a buffer on the host.
          .has_real_traps = device.has_extension("cl_nv_create_buffer"),
          .understates_largest_buffer = true,
          .allocates_at_first_use = true,
          .reaches_pinned_addresses = true,
          .copies_host_buffers = true};
}

Quirks pocl_quirks(const Device &device) {
  return {.repeats_loads = std::atoi(device.driver_version.c_str()) >= 7,
          .loses_local_arrays_in_static_functions = true,
          .emulates_sub_groups = true,
          // It has its own cache, and compiles every kernel again when asked for a binary.
          .has_costly_binaries = true,
          .runs_blocks_on_host_stacks = device.is_cpu()};
}

Quirks oclgrind_quirks() {
  return {.only_claims_svm = true, .has_costly_binaries = true, .simulates_memory = true};
}

}  // namespace

Quirks quirks_of(const Device &device) {
  const std::string &platform = device.platform_name;
  if (platform.starts_with("NVIDIA"))
    return nvidia_quirks(device);
  if (platform == "Portable Computing Language")
    return pocl_quirks(device);
  if (platform == "Oclgrind")
    return oclgrind_quirks();
  return {};
}

}  // namespace cutocl::runtime
