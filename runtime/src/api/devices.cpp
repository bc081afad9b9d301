// CUDA's calls that select, configure, synchronise and reset a device.
#include <cuda_runtime_api.h>

#include <algorithm>

#include "state/capture.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

template <class T> void read_setting(T *result, int key) {
  deref(result) = static_cast<T>(current_context().settings.at(key));
}

void require_limit(cudaLimit limit) {
  require(static_cast<unsigned>(limit) <= cudaLimitPersistingL2CacheSize,
          cudaErrorUnsupportedLimit);
}

}  // namespace

cudaError_t cudaGetDeviceCount(int *count) {
  return api([&] {
    deref(count) = 0;
    *count = static_cast<int>(runtime().devices().size());
  });
}

cudaError_t cudaGetDevice(int *device) {
  return api([&] {
    runtime().devices();
    deref(device) = this_thread().device;
  });
}

cudaError_t cudaSetDevice(int device) {
  return api([&] {
    runtime().device(device);
    this_thread().device = device;
    current_context();
  });
}

cudaError_t cudaInitDevice(int device, unsigned, unsigned) {
  return api([&] { runtime().context(device); });
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *prop) {
  return api([&] {
    require(prop && !runtime().devices().empty());
    deref(device) = 0;  // the devices are all of one kind
  });
}

cudaError_t cudaSetValidDevices(int *devices, int count) {
  return api([&] {
    require(count == 0 || (devices && count > 0));
    for (int i = 0; i < count; ++i)
      runtime().device(devices[i]);
    if (!this_thread().has_used_device)
      this_thread().device = count > 0 ? devices[0] : 0;
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api([&] {
    require(!(flags & ~cudaDeviceMask));
    current_context().settings[kDeviceFlags] = flags | cudaDeviceMapHost;
  });
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
  return api([&] { read_setting(flags, kDeviceFlags); });
}

cudaError_t cudaDeviceSynchronize() {
  return api([] {
    forbid_captures(current_context());
    current_context().synchronize();
  });
}

cudaError_t cudaDeviceReset() {
  return releasing_api([] {
    runtime().reset(this_thread().device);
    this_thread().last_error = cudaSuccess;
  });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api([&] {
    require_limit(limit);
    forbid_unsafe_call();
    Context &context = current_context();
    if (limit == cudaLimitMallocHeapSize)
      value = context.variables.device_heap.set_limit(value);
    if (limit == cudaLimitStackSize)
      context.programs.set_call_stack(value);
    constexpr size_t kFewestPendingLaunches = 32;
    if (limit == cudaLimitDevRuntimePendingLaunchCount)
      value = std::max(value, kFewestPendingLaunches);
    context.settings[limit] = value;
    if (limit == cudaLimitPrintfFifoSize)
      context.streams.printing.wanted_bytes = value;
  });
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
  return api([&] {
    require_limit(limit);
    read_setting(value, limit);
  });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return api([&] { current_context().settings[kCacheConfig] = config; });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *config) {
  return api([&] { read_setting(config, kCacheConfig); });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return api([&] { current_context().settings[kSharedMemConfig] = config; });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *config) {
  return api([&] { read_setting(config, kSharedMemConfig); });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return api([] { current_context(); });
}

// OpenCL gives a kernel no way into another device's memory. Copies between devices do work.

cudaError_t cudaDeviceCanAccessPeer(int *canAccess, int device, int peerDevice) {
  return api([&] {
    runtime().device(device);
    runtime().device(peerDevice);
    deref(canAccess) = 0;
  });
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr, int srcDevice, int dstDevice) {
  return cudaDeviceCanAccessPeer(value, srcDevice, dstDevice);
}

cudaError_t cudaDeviceEnablePeerAccess(int peerDevice, unsigned) {
  return api([&] {
    runtime().device(peerDevice);
    require(peerDevice != this_thread().device, cudaErrorInvalidDevice);
    fail(cudaErrorPeerAccessUnsupported,
         "OpenCL has no peer access; copies between devices work without it");
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peerDevice) {
  return api([&] {
    runtime().device(peerDevice);
    fail(cudaErrorPeerAccessNotEnabled);
  });
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
cudaError_t cudaThreadGetLimit(size_t *value, cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache config) {
  return cudaDeviceSetCacheConfig(config);
}
