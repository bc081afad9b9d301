// Queries platforms and devices, and applies CUTOCL_DEVICE.
#include "device/device.h"

#include <CL/cl_ext.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "device/driver_advice.h"
#include "device/stacks.h"

namespace cutocl::runtime {
namespace {

template <class Object, class Query>
std::string text_info(const char *call, Query query, Object object, cl_uint which) {
  size_t size = 0;
  check(call, query(object, which, 0, nullptr, &size));
  std::string text(size, '\0');
  check(call, query(object, which, size, text.data(), nullptr));
  text.resize(std::strlen(text.c_str()));
  return text;
}

std::string text_info(cl_device_id device, cl_device_info which) {
  return text_info("clGetDeviceInfo", clGetDeviceInfo, device, which);
}

template <class T> T info(cl_device_id device, cl_device_info which) {
  T value = {};
  CUTOCL_CALL(clGetDeviceInfo, device, which, sizeof value, &value, nullptr);
  return value;
}

/// From a text such as "OpenCL C 1.2 PoCL".
unsigned version_in(const std::string &text) {
  const size_t dot = text.find('.');
  return dot > 0 && dot < text.size() ? 10 * (text[dot - 1] - '0') + (text[dot + 1] - '0') : 0;
}

unsigned language_of(cl_device_id id) {
  // OpenCL 1.0 has no query for the language.
  const unsigned version = version_in(text_info(id, CL_DEVICE_VERSION));
  return version <= 10 ? version : version_in(text_info(id, CL_DEVICE_OPENCL_C_VERSION));
}

unsigned compute_units_of(const Device &device) {
  constexpr cl_uint kUnitsInOldSubSlices = 8;  // whose drivers lack the query
  const auto units = device.optional_info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  if (!device.quirks.counts_execution_units)
    return units;
  const cl_uint together = std::max(
      device.optional_info<cl_uint>(CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL), kUnitsInOldSubSlices);
  return (units + together - 1) / together;
}

/// rusticl answers Intel's query on any GPU.
std::vector<size_t> sub_group_sizes_of(const Device &device) {
  const auto listed = device.optional_info<std::array<size_t, 16>>(CL_DEVICE_SUB_GROUP_SIZES_INTEL);
  std::vector<size_t> sizes(listed.begin(), listed.end());
  if (device.has_extension("cl_amd_device_attribute_query"))
    sizes.push_back(device.optional_info<cl_uint>(CL_DEVICE_WAVEFRONT_WIDTH_AMD));
  std::erase(sizes, 0);
  return sizes;
}

void find_block_limits(Device &device) {
  device.local_bytes =
      info<cl_ulong>(device.id, CL_DEVICE_LOCAL_MEM_SIZE) - device.quirks.reserved_local_bytes;
  device.shared_bytes = std::min(device.local_bytes, kMaxSharedBytes);
  size_t threads = info<size_t>(device.id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  device.max_unrequired_block_size = threads;
  // ROCm gives the size that it prefers as its limit.
  if (device.has_extension("cl_amd_device_attribute_query"))
    threads = std::max(threads, device.optional_info<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD));
  device.max_block_size = std::min(threads, kMaxBlockSize);
  const auto sizes = info<std::array<size_t, 8>>(device.id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  for (size_t axis = 0; axis < 3; ++axis)
    device.max_block[axis] = std::min(sizes[axis], kMaxBlock[axis]);
}

/// A platform whose hardware is absent fails in its own way, and must not hide the others.
std::vector<cl_device_id> devices_of(cl_platform_id platform) {
  cl_uint count = 0;
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS || count == 0)
    return {};
  std::vector<cl_device_id> ids(count);
  CUTOCL_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr);
  return ids;
}

/// Discrete GPUs first, then other GPUs, accelerators, CPUs, simulators, and last those that can
/// build no kernel.
int rank(const Device &device) {
  if (!device.is_usable())
    return 5;
  if (device.type == CL_DEVICE_TYPE_GPU)
    return device.shares_host_memory ? 1 : 0;
  if (device.type == CL_DEVICE_TYPE_ACCELERATOR)
    return 2;
  return device.is_cpu() ? 3 : 4;
}

bool is_selected(const Device &device, size_t index, const std::string &wanted) {
  size_t number = 0;
  const char *end = wanted.data() + wanted.size();
  const auto parsed = std::from_chars(wanted.data(), end, number);
  // No machine has a hundred devices, so "4090" is part of a name.
  if (parsed.ec == std::errc() && parsed.ptr == end && number < 100)
    return number == index;
  return strcasestr(device.name.c_str(), wanted.c_str()) ||
         strcasestr(device.platform_name.c_str(), wanted.c_str());
}

std::string name_of(cl_platform_id platform) {
  return text_info("clGetPlatformInfo", clGetPlatformInfo, platform, CL_PLATFORM_NAME);
}

std::vector<Device> list_devices(size_t needed_stack, bool wants_all) {
  const LargeStacks stacks(needed_stack);  // any of these calls may start PoCL
  cl_uint count = 0;
  std::vector<cl_platform_id> platforms;
  if (clGetPlatformIDs(0, nullptr, &count) == CL_SUCCESS && count > 0) {
    platforms.resize(count);
    CUTOCL_CALL(clGetPlatformIDs, count, platforms.data(), nullptr);
  }
  std::vector<std::vector<Device>> found(platforms.size());
  bool has_best = false;
  for (const bool is_late : {false, true})
    for (size_t i = 0; i < platforms.size() && (wants_all || !is_late || !has_best); ++i)
      if (is_last_resort(name_of(platforms[i])) == is_late)
        for (cl_device_id id : devices_of(platforms[i]))
          has_best |= rank(found[i].emplace_back(describe(id))) == 0;
  std::vector<Device> devices;
  for (const std::vector<Device> &some : found)
    devices.insert(devices.end(), some.begin(), some.end());
  if (devices.empty())
    fail(cudaErrorNoDevice, "no OpenCL device was found; " + driver_advice("/sys"));
  return devices;
}

}  // namespace

bool Device::has_extension(std::string_view extension) const {
  return extensions.find(concat(" ", extension, " ")) != std::string::npos;
}

Device describe(cl_device_id id) {
  Device device = {.id = id, .platform = info<cl_platform_id>(id, CL_DEVICE_PLATFORM)};
  device.name = text_info(id, CL_DEVICE_NAME);
  device.platform_name = name_of(device.platform);
  device.driver_version = text_info(id, CL_DRIVER_VERSION);
  device.extensions = concat(" ", text_info(id, CL_DEVICE_EXTENSIONS), " ");
  device.type = info<cl_device_type>(id, CL_DEVICE_TYPE) & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT};
  device.language = language_of(id);
  device.quirks = quirks_of({device.platform_name, device.name, device.driver_version,
                             device.extensions, device.is_cpu()});
  if (!device.quirks.only_claims_svm)
    device.svm = device.optional_info<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES);
  device.shares_host_memory = device.optional_info<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY);
  device.global_bytes = info<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE);
  device.largest_buffer = device.quirks.understates_largest_buffer
                              ? SIZE_MAX
                              : info<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  device.compute_units = compute_units_of(device);
  device.clock_khz = device.optional_info<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY) * 1000;
  device.timer_nanoseconds = device.optional_info<size_t>(CL_DEVICE_PROFILING_TIMER_RESOLUTION);
  if (device.has_extension("cl_nv_device_attribute_query"))
    device.compute_capability =
        10 * device.optional_info<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
        device.optional_info<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  const auto floats = device.optional_info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  device.keeps_denormals = floats & CL_FP_DENORM;
  device.rounds_division = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  device.sub_group_sizes = sub_group_sizes_of(device);
  find_block_limits(device);
  return device;
}

bool is_on_for_gpus(const char *setting, const Device &device) {
  const std::string_view wanted = environment(setting);
  if (!wanted.empty() && wanted != "on" && wanted != "off")
    fail(cudaErrorInitializationError,
         concat(setting, " is '", wanted,
                "', which is not one of its values, such as 'on' or 'off'"));
  return wanted.empty() ? device.type == CL_DEVICE_TYPE_GPU : wanted == "on";
}

void require_language(const Device &device) {
  if (!device.is_usable())
    fail(cudaErrorInsufficientDriver,
         concat("'", device.name, "' of '", device.platform_name, "' has OpenCL C ",
                device.language / 10, ".", device.language % 10,
                ", and kernels need 1.2; install a ",
                "newer driver, such as Mesa's rusticl in place of Clover, or PoCL for the CPU"));
}

std::vector<Device> find_all_devices() { return list_devices(0, /*wants_all=*/true); }

std::vector<Device> find_devices(size_t needed_stack) {
  return list_devices(needed_stack, /*wants_all=*/!environment("CUTOCL_DEVICE").empty());
}

ClContext make_context(const Device &device) {
  const cl_context_properties properties[] = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0};
  return ClContext(CUTOCL_MAKE(clCreateContext, properties, 1U, &device.id, nullptr, nullptr));
}

std::vector<size_t> choose_devices(const std::vector<Device> &all) {
  const std::string wanted(environment("CUTOCL_DEVICE"));
  std::vector<size_t> chosen;
  std::string listing;
  for (size_t index = 0; index < all.size(); ++index) {
    if (wanted.empty() || is_selected(all[index], index, wanted))
      chosen.push_back(index);
    listing += concat("\n  ", index, ": ", all[index].name);
  }
  if (chosen.empty())
    fail(cudaErrorNoDevice,
         concat("CUTOCL_DEVICE=", wanted, " matches none of the devices:", listing));
  const Device &best = all[std::ranges::min(chosen, {}, [&](size_t i) { return rank(all[i]); })];
  std::erase_if(chosen, [&](size_t i) {
    return all[i].platform != best.platform || rank(all[i]) != rank(best);
  });
  return chosen;
}

}  // namespace cutocl::runtime
