// The one place where a device's features and faults become build options.
#include "program/build_options.h"

#include <algorithm>
#include <cstdlib>

#include "device/device_context.h"
#include "device/properties.h"
#include "program/probes.h"

namespace cutocl::runtime {
namespace {

bool is_offered(const Device &device, std::string_view option) {
  if (option == "-cl-fp32-correctly-rounded-divide-sqrt")
    return device.optional_info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
           CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  return !option.starts_with("-cl-nv-") || device.quirks.takes_ptx;
}

/// PoCL 7 loads a value again rather than keep it for each thread, even if the memory has changed
/// since. Its own switch turns that off, at less cost than cutocl_keep_loaded_values, and also
/// serves the sources that lack that call.
std::string keep_loads_in_place(const DeviceContext &context) {
  const std::string options = " -DCUTOCL_LOADS_ARE_KEPT";
  setenv("POCL_PREGION_VALUE_REMAT", "0", /*overwrite=*/1);
  if (!keeps_loaded_values(context, options))
    fail(cudaErrorNotSupported,
         concat("'", context.device.name, "' cannot run a test kernel with barriers rightly, even ",
                "with POCL_PREGION_VALUE_REMAT=0; use another version of PoCL"));
  return options;
}

/// LLVM replaces a static function's parameter by the kernel's __local array if every call passes
/// that. PoCL then moves the array in the kernel alone, and the function uses other memory. An
/// edited or older source may lack CUTOCL_SHARES_LOCALS.
bool loses_local_arrays(const Device &device, const module::Description &module) {
  return device.quirks.loses_local_arrays_in_static_functions &&
         std::ranges::any_of(module.kernels,
                             [](const auto &kernel) { return kernel.static_shared_bytes > 0; });
}

}  // namespace

std::string device_options(const DeviceContext &context) {
  // Some drivers print their count of warnings among the program's own messages.
  std::string options = "-cl-std=CL1.2 -w";
  if (context.device.quirks.repeats_loads)
    options += keep_loads_in_place(context);
  if (context.device.quirks.takes_ptx) {
    const cudaDeviceProp prop = properties_of(context.device);
    options += concat(" -DCUTOCL_NVIDIA -DCUTOCL_NVIDIA_ARCH=", 10 * prop.major + prop.minor);
  }
  return options;
}

std::string sub_group_options(const DeviceContext &context) {
  constexpr cl_device_info kAmdWavefrontWidth = 0x4043;
  const Device &device = context.device;
  std::string options = " -DCUTOCL_SUB_GROUPS";
  // PoCL accepts Intel's attribute, but runs sub-groups as loops, which gains nothing.
  if (environment("CUTOCL_SUB_GROUPS") == "off" || device.quirks.emulates_sub_groups)
    return "";
  if (device.has_extension("cl_khr_subgroup_shuffle") &&
      device.optional_info<cl_uint>(kAmdWavefrontWidth) == kWarpSize)
    options += " -cl-std=CL2.0";
  else if (!device.has_extension("cl_intel_required_subgroup_size"))
    return "";
  return has_sub_groups_of_32(context, "-w" + options) ? options : "";
}

std::string module_options(const DeviceContext &context, const module::Description &module) {
  std::string options = loses_local_arrays(context.device, module) ? " -Dstatic=" : "";
  for (const std::string &option : module.build_options)
    if (is_offered(context.device, option))
      options += " " + option;
  return options;
}

}  // namespace cutocl::runtime
