// The driver's calls that describe devices.
#include <algorithm>
#include <cstdio>

#include "driver/frame.h"

using namespace cutocl::runtime;

namespace {

cudaDeviceProp device_properties(CUdevice device) {
  cudaDeviceProp properties;
  pass(cudaGetDeviceProperties(&properties, device));
  return properties;
}

}  // namespace

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  return driver_api<Needs::Init>([&] {
    locked([&] { runtime().device(ordinal); });
    deref(device) = ordinal;
  });
}

CUresult cuDeviceGetCount(int *count) {
  return driver_api<Needs::Init>([&] { return cudaGetDeviceCount(count); });
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device) {
  return driver_api<Needs::Init>([&] {
    require(name && size > 0);
    std::snprintf(name, size, "%s", device_properties(device).name);
  });
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) {
  return driver_api<Needs::Init>([&] { deref(uuid) = device_properties(device).uuid; });
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device) {
  return driver_api<Needs::Init>([&] { deref(bytes) = device_properties(device).totalGlobalMem; });
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  return driver_api<Needs::Init>([&] {
    require(value && attribute > 0 && attribute < CU_DEVICE_ATTRIBUTE_MAX);
    // Programs list all attributes. Those that the runtime lacks are of features that it lacks.
    *value = 0;
    const cudaError_t error =
        cudaDeviceGetAttribute(value, static_cast<cudaDeviceAttr>(attribute), device);
    return error == cudaErrorInvalidValue ? cudaSuccess : error;
  });
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device) {
  return driver_api<Needs::Init>([&] {
    pass(cudaDeviceGetAttribute(major, cudaDevAttrComputeCapabilityMajor, device));
    return cudaDeviceGetAttribute(minor, cudaDevAttrComputeCapabilityMinor, device);
  });
}

CUresult cuDeviceGetPCIBusId(char *id, int size, CUdevice device) {
  return driver_api<Needs::Init>([&] { return cudaDeviceGetPCIBusId(id, size, device); });
}

CUresult cuDeviceGetLuid(char *luid, unsigned *nodeMask, CUdevice device) {
  return driver_api<Needs::Init>([&] {
    const cudaDeviceProp all = device_properties(device);
    std::ranges::copy(all.luid, &deref(luid));
    deref(nodeMask) = all.luidDeviceNodeMask;
  });
}

CUresult cuDeviceGetProperties(CUdevprop *properties, CUdevice device) {
  return driver_api<Needs::Init>([&] {
    const cudaDeviceProp all = device_properties(device);
    deref(properties) = {.maxThreadsPerBlock = all.maxThreadsPerBlock,
                         .sharedMemPerBlock = static_cast<int>(all.sharedMemPerBlock),
                         .totalConstantMemory = static_cast<int>(all.totalConstMem),
                         .SIMDWidth = all.warpSize,
                         .memPitch = static_cast<int>(all.memPitch),
                         .regsPerBlock = all.regsPerBlock,
                         .clockRate = all.clockRate,
                         .textureAlign = static_cast<int>(all.textureAlignment)};
    std::ranges::copy(all.maxThreadsDim, properties->maxThreadsDim);
    std::ranges::copy(all.maxGridSize, properties->maxGridSize);
  });
}

CUresult cuDeviceGetExecAffinitySupport(int *supported, CUexecAffinityType, CUdevice device) {
  return driver_api<Needs::Init>([&] {
    device_properties(device);
    deref(supported) = 0;
  });
}

CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
  return driver_api<Needs::Init>([&] { return cudaDeviceCanAccessPeer(can, device, peer); });
}
