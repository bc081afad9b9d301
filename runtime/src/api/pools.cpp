// CUDA's calls for stream-ordered allocation. Every pool draws on the device's one real pool.
#include <cuda_runtime_api.h>
#include <sys/mman.h>
#include <unistd.h>

#include "api/processes.h"
#include "state/capture.h"
#include "state/runtime.h"
#include "state/work.h"

using namespace cutocl::runtime;

namespace {

struct MemoryPool {
  int device = 0;
  bool is_default = false;
  bool can_be_exported = false;
  std::uint64_t release_threshold = 0;
  std::array<int, 3> reuse_policies = {1, 1, 1};
  Tally tally;
};

HandleTable<MemoryPool, cudaMemPool_t, cudaErrorInvalidValue> &pools() {
  static auto &table = *new HandleTable<MemoryPool, cudaMemPool_t, cudaErrorInvalidValue>;
  return table;
}

/// The pools of a device.
struct DevicePools {
  cudaMemPool_t initial, current;
};

DevicePools &pools_of(int device) {
  static auto &known = *new std::map<int, DevicePools>;
  runtime().device(device);
  if (!known.contains(device)) {
    cudaMemPool_t initial = pools().add({device, true});
    known[device] = {initial, initial};
  }
  return known[device];
}

DevicePools &pools_at(const cudaMemLocation *location, cudaMemAllocationType type) {
  if (deref(location).type != cudaMemLocationTypeDevice || type != cudaMemAllocationTypePinned)
    fail(cudaErrorNotSupported, "a memory pool must be of plain memory on a device");
  return pools_of(location->id);
}

void make_current(DevicePools &its, cudaMemPool_t pool) {
  require(pools().at(pool).device == pools().at(its.initial).device);
  its.current = pool;
}

int &reuse_policy(MemoryPool &pool, cudaMemPoolAttr attr) {
  require(attr >= cudaMemPoolReuseFollowEventDependencies &&
          attr <= cudaMemPoolReuseAllowInternalDependencies);
  return pool.reuse_policies[attr - cudaMemPoolReuseFollowEventDependencies];
}

std::uint64_t &as_count(void *value) { return deref(static_cast<std::uint64_t *>(value)); }

/// The highest count can only be set back.
void reset_highest(Tally &tally, void *value) {
  require(as_count(value) == 0);
  tally.highest = tally.current();
}

bool is_highest(cudaMemPoolAttr attr) {
  return attr == cudaMemPoolAttrReservedMemHigh || attr == cudaMemPoolAttrUsedMemHigh;
}

bool is_highest(cudaGraphMemAttributeType attr) {
  require(static_cast<unsigned>(attr) <= cudaGraphMemAttrReservedMemHigh);
  return attr == cudaGraphMemAttrReservedMemHigh || attr == cudaGraphMemAttrUsedMemHigh;
}

void allocate_from(MemoryPool &pool, Stream &stream, void *&address, size_t size) {
  address = nullptr;
  if (pool.device != stream.monitor.ordinal)
    fail(cudaErrorNotSupported, "a stream can allocate only from a pool of its own device");
  if (stream.capturing.capture) {
    capture(stream,
            {cudaGraphNodeTypeMemAlloc, allocate_for_graph(context_of(stream), size, address)});
  } else if (size > 0) {
    forbid_unsafe_call();
    Allocation &made = runtime().memory.allocate_after(context_of(stream).heap, stream, size);
    made.tally = pool.tally.count(size);
    address = made.address;
  }
}

}  // namespace

cudaError_t cudaMallocAsync(void **devPtr, size_t size, cudaStream_t stream) {
  return api([&] {
    deref(devPtr) = nullptr;
    Stream &found = find_stream(stream);
    allocate_from(pools().at(pools_of(found.monitor.ordinal).current), found, *devPtr, size);
  });
}

cudaError_t cudaMallocFromPoolAsync(void **devPtr, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return api([&] { allocate_from(pools().at(pool), find_stream(stream), deref(devPtr), size); });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
  return api([&] { deref(pool) = pools_of(device).initial; });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
  return api([&] { deref(pool) = pools_of(device).current; });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return api([&] { make_current(pools_of(device), pool); });
}

cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t *pool, cudaMemLocation *location,
                                     cudaMemAllocationType type) {
  return api([&] { deref(pool) = pools_at(location, type).initial; });
}

cudaError_t cudaMemGetMemPool(cudaMemPool_t *pool, cudaMemLocation *location,
                              cudaMemAllocationType type) {
  return api([&] { deref(pool) = pools_at(location, type).current; });
}

cudaError_t cudaMemSetMemPool(cudaMemLocation *location, cudaMemAllocationType type,
                              cudaMemPool_t pool) {
  return api([&] { make_current(pools_at(location, type), pool); });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *props) {
  return api([&] {
    require(pool && props);
    if (props->handleTypes > cudaMemHandleTypePosixFileDescriptor ||
        props->allocType == cudaMemAllocationTypeManaged ||
        props->location.type != cudaMemLocationTypeDevice)
      fail(cudaErrorNotSupported,
           "a memory pool must be of plain memory on a device, shared at most as a file");
    runtime().device(props->location.id);
    *pool = pools().add({props->location.id, false, props->handleTypes != cudaMemHandleTypeNone});
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return api([&] {
    require(!pools().at(pool).is_default);
    if (DevicePools &its = pools_of(pools().at(pool).device); its.current == pool)
      its.current = its.initial;
    pools().erase(pool);
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attr, void *value) {
  return api([&] {
    if (attr == cudaMemPoolAttrReleaseThreshold)
      pools().at(pool).release_threshold = as_count(value);
    else if (is_highest(attr))
      reset_highest(pools().at(pool).tally, value);
    else
      reuse_policy(pools().at(pool), attr) = deref(static_cast<int *>(value));
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attr, void *value) {
  return api([&] {
    if (attr == cudaMemPoolAttrReleaseThreshold)
      as_count(value) = pools().at(pool).release_threshold;
    else if (is_highest(attr))
      as_count(value) = pools().at(pool).tally.highest;
    else if (attr == cudaMemPoolAttrReservedMemCurrent || attr == cudaMemPoolAttrUsedMemCurrent)
      as_count(value) = pools().at(pool).tally.current();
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

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 cudaMemLocation *location) {
  return api([&] {
    const bool is_its_own = deref(location).type == cudaMemLocationTypeDevice &&
                            location->id == pools().at(pool).device;
    deref(flags) = is_its_own ? cudaMemAccessFlagsProtReadWrite : cudaMemAccessFlagsProtNone;
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*minBytesToKeep*/) {
  return api([&] {
    forbid_unsafe_call();
    runtime().context(pools().at(pool).device).heap.pool.trim();
  });
}

// The file says only which device the pool is on. Each pointer's data name its own pages.
cudaError_t cudaMemPoolExportToShareableHandle(void *handle, cudaMemPool_t pool,
                                               cudaMemAllocationHandleType type, unsigned flags) {
  return api([&] {
    const MemoryPool &found = pools().at(pool);
    require(handle && flags == 0 && found.can_be_exported &&
            type == cudaMemHandleTypePosixFileDescriptor);
    const int file = memfd_create("cutocl pool", MFD_CLOEXEC);
    require(write(file, &found.device, sizeof found.device) > 0, cudaErrorOperatingSystem);
    *static_cast<int *>(handle) = file;
  });
}

cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *pool, void *handle,
                                                 cudaMemAllocationHandleType type, unsigned flags) {
  return api([&] {
    const int file = static_cast<int>(reinterpret_cast<std::intptr_t>(handle));
    int device = 0;
    require(pool && flags == 0 && type == cudaMemHandleTypePosixFileDescriptor &&
            pread(file, &device, sizeof device, 0) == sizeof device);
    runtime().device(device);
    *pool = pools().add({device});
  });
}

cudaError_t cudaMemPoolExportPointer(cudaMemPoolPtrExportData *data, void *ptr) {
  return api([&] {
    require(data != nullptr);
    write_name(*data, export_memory(ptr));
  });
}

cudaError_t cudaMemPoolImportPointer(void **ptr, cudaMemPool_t pool,
                                     cudaMemPoolPtrExportData *data) {
  return api([&] {
    require(ptr && data);
    *ptr = import_memory(name_in(*data), runtime().context(pools().at(pool).device).heap).address;
  });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return api([&] { runtime().context(device).heap.pool.trim(); });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attr,
                                           void *value) {
  return api([&] {
    const Tally &tally = runtime().context(device).graph_memory;
    as_count(value) = is_highest(attr) ? tally.highest : tally.current();
  });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, cudaGraphMemAttributeType attr,
                                           void *value) {
  return api([&] {
    require(is_highest(attr));
    reset_highest(runtime().context(device).graph_memory, value);
  });
}
