// CUDA's calls for stream-ordered allocation. Every pool draws on the device's one real pool.
#include <cuda_runtime_api.h>

#include "state/capture.h"
#include "state/runtime.h"
#include "state/work.h"

using namespace cutocl::runtime;

namespace {

struct MemoryPool {
  int device = 0;
  bool is_default = false;
  std::uint64_t release_threshold = 0;
  std::array<int, 3> reuse_policies = {1, 1, 1};
};

HandleTable<MemoryPool, cudaMemPool_t, cudaErrorInvalidValue> &pools() {
  static auto &table = *new HandleTable<MemoryPool, cudaMemPool_t, cudaErrorInvalidValue>;
  return table;
}

int &reuse_policy(MemoryPool &pool, cudaMemPoolAttr attr) {
  if (attr < cudaMemPoolReuseFollowEventDependencies ||
      attr > cudaMemPoolReuseAllowInternalDependencies)
    fail(cudaErrorNotSupported,
         "memory pools keep no statistics; cudaMemGetInfo gives the device's");
  return pool.reuse_policies[attr - cudaMemPoolReuseFollowEventDependencies];
}

}  // namespace

cudaError_t cudaMallocAsync(void **devPtr, size_t size, cudaStream_t stream) {
  return api([&] {
    deref(devPtr) = nullptr;
    Stream &found = find_stream(stream);
    if (found.capturing.capture) {
      capture(found,
              {cudaGraphNodeTypeMemAlloc, allocate_for_graph(context_of(found), size, *devPtr)});
    } else if (size > 0) {
      forbid_unsafe_call();
      *devPtr = runtime().memory.allocate_after(context_of(found).heap, found, size).address;
    }
  });
}

cudaError_t cudaMallocFromPoolAsync(void **devPtr, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  const cudaError_t error = api([&] {
    if (pools().at(pool).device != find_stream(stream).monitor.ordinal)
      fail(cudaErrorNotSupported, "a stream can allocate only from a pool of its own device");
  });
  return error != cudaSuccess ? error : cudaMallocAsync(devPtr, size, stream);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
  return api([&] {
    static auto &defaults = *new std::map<int, cudaMemPool_t>;
    runtime().device(device);
    if (!defaults.contains(device))
      defaults[device] = pools().add({device, true});
    deref(pool) = defaults[device];
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
  return cudaDeviceGetDefaultMemPool(pool, device);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *props) {
  return api([&] {
    require(pool && props);
    if (props->handleTypes != cudaMemHandleTypeNone ||
        props->location.type != cudaMemLocationTypeDevice)
      fail(cudaErrorNotSupported,
           "a memory pool must be on a device, and cannot be shared between processes");
    runtime().device(props->location.id);
    *pool = pools().add({props->location.id});
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return api([&] {
    require(!pools().at(pool).is_default);
    pools().erase(pool);
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attr, void *value) {
  return api([&] {
    if (attr == cudaMemPoolAttrReleaseThreshold)
      pools().at(pool).release_threshold = deref(static_cast<std::uint64_t *>(value));
    else
      reuse_policy(pools().at(pool), attr) = deref(static_cast<int *>(value));
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attr, void *value) {
  return api([&] {
    if (attr == cudaMemPoolAttrReleaseThreshold)
      deref(static_cast<std::uint64_t *>(value)) = pools().at(pool).release_threshold;
    else
      deref(static_cast<int *>(value)) = reuse_policy(pools().at(pool), attr);
  });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc *descs, size_t count) {
  return api([&] {
    const int device = pools().at(pool).device;
    require(descs || count == 0);
    for (size_t i = 0; i < count; ++i)
      if (descs[i].location.id != device && descs[i].flags != cudaMemAccessFlagsProtNone)
        fail(cudaErrorNotSupported, "OpenCL cannot give one device access to another's pool");
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*minBytesToKeep*/) {
  return api([&] {
    forbid_unsafe_call();
    runtime().context(pools().at(pool).device).heap.pool.trim();
  });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return api([&] { runtime().context(device).heap.pool.trim(); });
}
