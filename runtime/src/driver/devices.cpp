// The driver's calls that describe devices.
#include <strings.h>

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

CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *id) {
  return driver_api<Needs::Init>([&] {
    require(device && id);
    // Past the last device, the query fails as this call should.
    for (CUdevice candidate = 0;; ++candidate) {
      char its_id[32];
      pass(cudaDeviceGetPCIBusId(its_id, sizeof its_id, candidate));
      if (strcasecmp(id, its_id) == 0) {
        *device = candidate;
        return;
      }
    }
  });
}

CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
  return driver_api<Needs::Init>([&] { return cudaDeviceCanAccessPeer(can, device, peer); });
}
