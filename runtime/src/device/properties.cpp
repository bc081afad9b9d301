// Fills in cudaDeviceProp: from the device where OpenCL tells, and otherwise as docs/runtime.md
// says.
#include "device/properties.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <atomic>

#include "device/multiprocessor.h"

namespace cutocl::runtime {
namespace {

std::atomic<size_t> least_shared_bytes = 0;

template <size_t N, class Values> void assign(int (&field)[N], const Values &values) {
  std::copy_n(std::begin(values), N, field);
}

void set_measured(cudaDeviceProp &prop, const Device &device) {
  device.name.copy(prop.name, sizeof prop.name - 1);
  prop.totalGlobalMem = device.global_bytes;
  prop.sharedMemPerBlockOptin = std::max(device.shared_bytes, least_shared_bytes.load());
  prop.sharedMemPerBlock = std::min(prop.sharedMemPerBlockOptin, kDefaultSharedBytes);
  const Multiprocessor multiprocessor = multiprocessor_of(device);
  prop.sharedMemPerMultiprocessor =
      std::max(multiprocessor.shared_bytes, least_shared_bytes.load());
  prop.maxThreadsPerMultiProcessor = static_cast<int>(multiprocessor.threads);
  prop.maxBlocksPerMultiProcessor = static_cast<int>(multiprocessor.blocks);
  prop.maxThreadsPerBlock = static_cast<int>(device.max_block_size);
  assign(prop.maxThreadsDim, device.max_block);
  prop.totalConstMem = std::min<size_t>(
      device.optional_info<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), 64 << 10);
  prop.multiProcessorCount = static_cast<int>(device.compute_units);
  prop.clockRate = static_cast<int>(device.clock_khz);
  prop.l2CacheSize =
      static_cast<int>(device.optional_info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE));
  prop.persistingL2CacheMaxSize = prop.l2CacheSize;  // a window is only a hint, so any is taken
  prop.ECCEnabled = device.optional_info<cl_int>(CL_DEVICE_ERROR_CORRECTION_SUPPORT);
  prop.integrated = device.shares_host_memory;
  if (device.has_extension("cl_khr_device_uuid"))
    prop.uuid = device.optional_info<cudaUUID_t>(CL_DEVICE_UUID_KHR);
  if (device.has_extension("cl_khr_pci_bus_info")) {
    const auto bus = device.optional_info<std::array<cl_int, 4>>(CL_DEVICE_PCI_BUS_INFO_KHR);
    prop.pciDomainID = bus[0];
    prop.pciBusID = bus[1];
    prop.pciDeviceID = bus[2];
  }
  if (device.has_extension("cl_nv_device_attribute_query")) {
    prop.major = static_cast<int>(device.compute_capability / 10);
    prop.minor = static_cast<int>(device.compute_capability % 10);
    prop.kernelExecTimeoutEnabled = device.optional_info<cl_int>(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV);
  }
}

void set_nominal(cudaDeviceProp &prop) {
  prop.major = 9;
  prop.warpSize = kWarpSize;
  assign(prop.maxGridSize, kMaxGrid);
  prop.regsPerBlock = prop.regsPerMultiprocessor = 65536;
  prop.memPitch = INT_MAX;
  prop.accessPolicyMaxWindowSize = 1 << 27;
  prop.textureAlignment = prop.surfaceAlignment = kPitchAlignment;
  prop.texturePitchAlignment = 32;
  prop.singleToDoublePrecisionPerfRatio = 2;
  prop.deviceOverlap = prop.concurrentKernels = prop.asyncEngineCount = prop.cooperativeLaunch = 1;
  prop.canMapHostMemory = prop.hostRegisterSupported = prop.canUseHostPointerForRegisteredMem = 1;
  prop.unifiedAddressing = prop.managedMemory = prop.memoryPoolsSupported = 1;
  prop.ipcEventSupported = 1;
  prop.memoryPoolSupportedHandleTypes = cudaMemHandleTypePosixFileDescriptor;
  prop.deviceNumaId = prop.hostNumaId = -1;
  prop.globalL1CacheSupported = prop.localL1CacheSupported = 1;
}

/// Textures are plain memory and have no limits of their own, so these are a current GPU's.
void set_texture_limits(cudaDeviceProp &prop) {
  using Sizes = std::array<int, 3>;
  prop.maxTexture1D = 131072;
  prop.maxTexture1DLinear = 1 << 28;
  prop.maxSurface1D = prop.maxTextureCubemap = prop.maxSurfaceCubemap = 32768;
  for (auto *field : {&prop.maxTexture2D, &prop.maxSurface2D})
    assign(*field, Sizes{131072, 65536});
  for (auto *field : {&prop.maxTexture3D, &prop.maxTexture3DAlt, &prop.maxSurface3D})
    assign(*field, Sizes{16384, 16384, 16384});
  for (auto *field : {&prop.maxTexture1DLayered, &prop.maxSurface1DLayered,
                      &prop.maxTextureCubemapLayered, &prop.maxSurfaceCubemapLayered})
    assign(*field, Sizes{32768, 2046});
  for (auto *field : {&prop.maxTexture2DLayered, &prop.maxSurface2DLayered})
    assign(*field, Sizes{32768, 32768, 2048});
  prop.maxTexture1DMipmap = 32768;
  for (auto *field : {&prop.maxTexture2DGather, &prop.maxTexture2DMipmap})
    assign(*field, Sizes{32768, 32768});
  assign(prop.maxTexture2DLinear, Sizes{131072, 65000, 2097120});
}

}  // namespace

void report_default_shared_memory() { least_shared_bytes = kDefaultSharedBytes; }

cudaDeviceProp properties_of(const Device &device) {
  cudaDeviceProp prop = {};
  set_nominal(prop);
  set_texture_limits(prop);
  set_measured(prop, device);
  return prop;
}

std::optional<int> attribute_of(const cudaDeviceProp &prop, int which) {
  switch (which) {
#define CUTOCL_ATTRIBUTE(name, value, field)                                                       \
  case cudaDevAttr##name:                                                                          \
    return static_cast<int>(prop.field);
#define CUTOCL_FIXED_ATTRIBUTE(name, value, answer)                                                \
  case cudaDevAttr##name:                                                                          \
    return answer;
#include <cutocl/device_attributes.def>
#undef CUTOCL_FIXED_ATTRIBUTE
#undef CUTOCL_ATTRIBUTE
  default:
    return std::nullopt;
  }
}

}  // namespace cutocl::runtime
