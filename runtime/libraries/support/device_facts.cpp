#include "support/device_facts.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>

namespace cutocl::libraries {
using namespace runtime;

namespace {

/// Zero if the device does not have the property.
template <class T> T property(cl_device_id device, cl_device_info which) {
  T value = {};
  return clGetDeviceInfo(device, which, sizeof value, &value, nullptr) == CL_SUCCESS ? value : T{};
}

std::string text_property(cl_device_id device, cl_device_info which) {
  size_t size = 0;
  CUTOCL_CALL(clGetDeviceInfo, device, which, 0, nullptr, &size);
  std::string text(size, '\0');
  CUTOCL_CALL(clGetDeviceInfo, device, which, size, text.data(), nullptr);
  return text;
}

cl_uint matrix_lanes_of(cl_device_id device) {
  // ROCm names a device after its instruction set.
  const std::string name = text_property(device, CL_DEVICE_NAME);
  const auto is_named = [&](std::initializer_list<const char *> starts) {
    return std::ranges::any_of(starts, [&](const char *start) { return name.starts_with(start); });
  };
  if (is_named({"gfx11", "gfx12"}))
    return 32;
  if (is_named({"gfx908", "gfx90a", "gfx94", "gfx95"}))
    return 64;
  if (text_property(device, CL_DEVICE_EXTENSIONS)
          .find("cl_intel_subgroup_matrix_multiply_accumulate") == std::string::npos)
    return 0;
  // Intel's instruction takes the narrowest sub-group.
  const auto sizes = property<std::array<size_t, 8>>(device, CL_DEVICE_SUB_GROUP_SIZES_INTEL);
  return std::ranges::count(sizes, 8) > 0 ? 8 : 16;
}

}  // namespace

DeviceFacts::DeviceFacts(cl_device_id device)
    : is_cpu((property<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) == 0),
      has_doubles(property<cl_device_fp_config>(device, CL_DEVICE_DOUBLE_FP_CONFIG) != 0),
      most_items(property<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE)),
      units(property<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS)),
      nvidia_generation(property<cl_uint>(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV)),
      matrix_lanes(matrix_lanes_of(device)) {}

}  // namespace cutocl::libraries
