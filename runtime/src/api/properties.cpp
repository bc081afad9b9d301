// CUDA's calls that describe a device, and the listing behind `cutocl devices`.
#include <cuda_runtime_api.h>
#include <cutocl/devices.h>

#include <strings.h>

#include <algorithm>

#include "api/copies.h"
#include "device/properties.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

/// Libraries ask for attributes before each launch, so the answers are kept.
const cudaDeviceProp &properties(int ordinal) {
  static auto &known = *new std::map<int, cudaDeviceProp>;
  const Device &device = runtime().device(ordinal);
  if (!known.contains(ordinal))
    known[ordinal] = properties_of(device);
  return known[ordinal];
}

std::string bus_id(int ordinal) {
  const cudaDeviceProp &prop = properties(ordinal);
  std::array<char, 32> id = {};
  std::snprintf(id.data(), id.size(), "%04x:%02x:%02x.0", prop.pciDomainID, prop.pciBusID,
                prop.pciDeviceID);
  return id.data();
}

void print(FILE *out, const Device &device, size_t index, const std::string &role) {
  const char *kind = device.is_cpu() ? "CPU" : device.type == CL_DEVICE_TYPE_GPU ? "GPU" : "other";
  const char *svm = device.has_fine_svm() ? "fine-grained" : device.svm ? "coarse-grained" : "no";
  std::fprintf(out, "  %zu: %s%s\n", index, device.name.c_str(), role.c_str());
  std::fprintf(out, "     %s, %u compute units, %zu MiB, driver %s\n", kind, device.compute_units,
               device.global_bytes >> 20, device.driver_version.c_str());
  std::fprintf(out, "     %zu threads and %zu KiB of shared memory a block, %s doubles, %s SVM\n",
               device.max_block_size, device.shared_bytes >> 10,
               device.has_extension("cl_khr_fp64") ? "has" : "no", svm);
  if (!device.keeps_denormals)
    std::fputs("     flushes denormal floats to zero\n", out);
  if (!device.is_usable())
    std::fputs("     runs no kernels: it lacks OpenCL C 1.2\n", out);
}

}  // namespace

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *prop, int device) {
  return api([&] { deref(prop) = properties(device); });
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attr, int device) {
  return api([&] {
    const std::optional<int> found = attribute_of(properties(device), attr);
    require(found.has_value());
    deref(value) = *found;
  });
}

cudaError_t cudaDeviceGetPCIBusId(char *pciBusId, int len, int device) {
  return api([&] {
    const std::string id = bus_id(device);
    require(pciBusId && len > 0);
    std::snprintf(pciBusId, len, "%s", id.c_str());
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *pciBusId) {
  return api([&] {
    require(device && pciBusId);
    int candidate = 0;  // past the last device, the query fails as this call should
    while (strcasecmp(pciBusId, bus_id(candidate).c_str()) != 0)
      ++candidate;
    *device = candidate;
  });
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *width, const cudaChannelFormatDesc *desc,
                                                 int device) {
  return api([&] {
    count_channels(deref(desc));
    deref(width) = properties(device).maxTexture1DLinear;
  });
}

// OpenCL promises no atomic operation between a device and anything else.

cudaError_t cudaDeviceGetP2PAtomicCapabilities(unsigned *capabilities,
                                               const cudaAtomicOperation *operations,
                                               unsigned count, int srcDevice, int dstDevice) {
  return api([&] {
    runtime().device(srcDevice);
    runtime().device(dstDevice);
    require(capabilities && operations && count > 0);
    std::fill_n(capabilities, count, 0);
  });
}

cudaError_t cudaDeviceGetHostAtomicCapabilities(unsigned *capabilities,
                                                const cudaAtomicOperation *operations,
                                                unsigned count, int device) {
  return cudaDeviceGetP2PAtomicCapabilities(capabilities, operations, count, device, device);
}

int cutoclPrintDevices(FILE *out) {
  return api([&] {
    const std::vector<Device> all = find_all_devices();
    const std::vector<size_t> chosen = choose_devices(all);
    for (size_t index = 0; index < all.size(); ++index) {
      if (index == 0 || all[index].platform != all[index - 1].platform)
        std::fprintf(out, "%s\n", all[index].platform_name.c_str());
      const auto ordinal = std::ranges::find(chosen, index) - chosen.begin();
      const std::string role = ordinal == 0 ? " (default)"
                               : ordinal < std::ssize(chosen)
                                   ? concat(" (CUDA device ", ordinal, ")")
                                   : "";
      print(out, all[index], index, role);
    }
  });
}
