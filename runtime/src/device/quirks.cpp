// The one place that tells drivers apart.
#include "device/quirks.h"

#include <cstdlib>
#include <string>
#include <utility>

namespace cutocl::runtime {
namespace {

constexpr std::string_view kPocl = "Portable Computing Language";

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The first two numbers of the driver's version.
std::pair<int, int> release_of(const Identity &device) {
  const std::string text(device.driver_version);
  char *end = nullptr;
  const long major = std::strtol(text.c_str(), &end, 10);
  return {major, *end == '.' ? std::strtol(end + 1, nullptr, 10) : 0};
}

Quirks nvidia_quirks(const Identity &device) {
  return {.reserved_local_bytes = 16,  // a few bytes, and the rest is aligned to 16
          .takes_ptx = true,
          .fits_registers_to_required_size = true,
          .gains_from_grid_bounds = true,
          .starts_without_flush = true,
          .fills_by_kernel = true,
          .has_known_residency = true,
          // The record of a fault must outlive the context, so it needs a buffer on the host.
          .has_real_traps = mentions(device.extensions, "cl_nv_create_buffer"),
          .loads_only_when_idle = true,
          .understates_largest_buffer = true,
          .allocates_at_first_use = true,
          .keeps_buffers_in_place = release_of(device).first >= 580,  // the first that was tried
          .reaches_pinned_addresses = true,
          .copies_host_buffers = true};
}

Quirks pocl_quirks(const Identity &device) {
  return {.compiler_settings = {"POCL_EXTRA_BUILD_FLAGS", "POCL_WORK_GROUP_METHOD"},
          .repeats_loads = release_of(device) >= std::pair(7, 0),
          .adds_barriers_to_loops = release_of(device) >= std::pair(7, 0),
          .loses_local_arrays_in_static_functions = true,
          .miscompiles_barriers = true,
          .is_best_at_loops = device.is_cpu || device.device_name.starts_with("pthread") ||
                              device.device_name.starts_with("cpu"),
          .emulates_sub_groups = true,
          // It has its own cache, and compiles every kernel again when asked for a binary.
          .has_costly_binaries = true,
          .runs_blocks_on_host_stacks = device.is_cpu};
}

Quirks amd_quirks(const Identity &device) {
  return {.compiler_settings = {"AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND",
                                "GPU_ENABLE_WGP_MODE"},
          // "LC" marks the compiler that is built on Clang, as ROCm's is.
          .has_wavefront_builtins = mentions(device.driver_version, "LC"),
          .fills_sub_groups_in_order = true,
          .clocks_by_timer = true,
          .limits_blocks_unless_required = true,
          .max_global_size = UINT32_MAX};
}

Quirks rusticl_quirks(const Identity &device) {
  const bool is_amd = mentions(device.device_name, "radeonsi");
  const bool is_old = release_of(device) < std::pair(26, 1);  // 25.0 has faults that 26.1 has not
  return {.compiler_settings = {"RUSTICL_FEATURES", "AMD_DEBUG"},
          .switch_for_doubles = "RUSTICL_FEATURES=fp64",
          .crashes_on_static_functions = true,
          .fills_sub_groups_in_order = is_amd,
          .may_lose_struct_copies = is_old,
          .loads_for_no_thread = device.is_cpu,
          .overlooks_private_aliases = true,
          .ignores_rounding_of_doubles = is_old || device.is_cpu,
          .has_faulty_math = device.is_cpu,
          .aborts_on_split_constants = true,
          .has_rough_special_functions = true,
          .clocks_by_timer = true,
          .clock_is_profiling_timer = is_amd || device.is_cpu,
          .limits_blocks_unless_required = is_amd};
}

Quirks intel_gpu_quirks(const Identity &device) {
  return {.counts_execution_units = true,
          .compiler_settings = {"IGC_EnableDPEmulation", "NEO_FP64_EMULATION"},
          .switch_for_doubles = "OverrideDefaultFP64Settings=1 IGC_EnableDPEmulation=1",
          .walks_odd_blocks_by_column = true,
          .confines_addresses_to_buffers = true,
          // The chips and drivers that have this extension are new enough.
          .can_double_registers = mentions(device.extensions, "cl_intel_subgroup_2d_block_io"),
          .clocks_by_timer = true};
}

Quirks oclgrind_quirks() {
  return {.only_claims_svm = true,
          .has_costly_binaries = true,
          .simulates_memory = true,
          .finishes_when_flushed = true,
          .numbers_its_buffers = true};
}

}  // namespace

Quirks quirks_of(const Identity &device) {
  const std::string_view platform = device.platform_name;
  if (platform.starts_with("NVIDIA"))
    return nvidia_quirks(device);
  if (platform == kPocl)
    return pocl_quirks(device);
  if (platform == "AMD Accelerated Parallel Processing" && !device.is_cpu)
    return amd_quirks(device);
  if (platform == "rusticl")
    return rusticl_quirks(device);
  if (platform.starts_with("Intel") && !device.is_cpu)
    return intel_gpu_quirks(device);
  if (platform == "Oclgrind")
    return oclgrind_quirks();
  return {};
}

bool is_last_resort(std::string_view platform_name) { return platform_name == kPocl; }

}  // namespace cutocl::runtime
