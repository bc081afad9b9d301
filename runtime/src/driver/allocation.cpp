// The driver's calls that allocate, free and describe memory.
#include "driver/frame.h"

using namespace cutocl::runtime;

namespace {

/// `allocate` is a runtime call that takes where to put the pointer.
template <class Allocate>
void allocate_owned(CUdeviceptr *address, size_t bytes, Allocate allocate) {
  require(address && bytes > 0);
  void *pointer = nullptr;
  pass(allocate(&pointer));
  adopt(pointer, cudaFree);
  *address = as_address(pointer);
}

struct Range {
  CUdeviceptr start = 0;
  size_t size = 0;
};

Range range_around(CUdeviceptr address) {
  Range range;
  locked([&] {
    const Allocation *allocation = runtime().memory.find(as_pointer(address));
    require(allocation != nullptr, as_error(CUDA_ERROR_NOT_FOUND));
    range = {as_address(allocation->address), allocation->size};
  });
  return range;
}

void get_pointer_attribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  cudaPointerAttributes known;
  pass(cudaPointerGetAttributes(&known, as_pointer(address)));
  require(value && known.type != cudaMemoryTypeUnregistered);
  const auto give = [&]<class T>(T answer) { *static_cast<T *>(value) = answer; };
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT:
    return give(owner_of(as_pointer(range_around(address).start), known.device));
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    return give(known.type == cudaMemoryTypeHost ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE);
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
    return give(address);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER:
    require(known.hostPointer != nullptr);
    return give(known.hostPointer);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED:
    return give(unsigned{known.type == cudaMemoryTypeManaged});
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    return give(known.device);
  case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
  case CU_POINTER_ATTRIBUTE_MAPPED:
    return give(true);
  case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
    return give(known.type == cudaMemoryTypeDevice);
  case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
  case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE:
    return give(false);
  case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
    return give(CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE);
  case CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES:
    return give(cuuint64_t{0});
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
    return give(nullptr);
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
  case CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR:
    return give(range_around(address).start);
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
  case CU_POINTER_ATTRIBUTE_MAPPING_SIZE:
    return give(range_around(address).size);
  default:
    fail(cudaErrorInvalidValue);
  }
}

/// The same, but memory that CUDA does not know has attributes too, which are mostly zeros.
void get_any_pointer_attribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  cudaPointerAttributes known;
  pass(cudaPointerGetAttributes(&known, as_pointer(address)));
  require(value != nullptr);
  if (attribute == CU_POINTER_ATTRIBUTE_HOST_POINTER)
    *static_cast<void **>(value) = known.hostPointer;
  else if (known.type != cudaMemoryTypeUnregistered)
    get_pointer_attribute(value, attribute, address);
  else if (attribute == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL)
    *static_cast<int *>(value) = known.device;
  else if (attribute == CU_POINTER_ATTRIBUTE_MEMORY_TYPE ||
           attribute == CU_POINTER_ATTRIBUTE_IS_MANAGED)
    *static_cast<unsigned *>(value) = 0;
  else if (attribute == CU_POINTER_ATTRIBUTE_CONTEXT ||
           attribute == CU_POINTER_ATTRIBUTE_DEVICE_POINTER ||
           attribute == CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE)
    *static_cast<void **>(value) = nullptr;
}

}  // namespace

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
  return driver_api([&] {
    allocate_owned(address, bytes, [&](void **result) { return cudaMalloc(result, bytes); });
  });
}

CUresult cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                         unsigned elementBytes) {
  return driver_api([&] {
    require(height > 0 && (elementBytes == 4 || elementBytes == 8 || elementBytes == 16));
    allocate_owned(address, width,
                   [&](void **result) { return cudaMallocPitch(result, pitch, width, height); });
  });
}

CUresult cuMemAllocManaged(CUdeviceptr *address, size_t bytes, unsigned flags) {
  return driver_api([&] {
    allocate_owned(address, bytes,
                   [&](void **result) { return cudaMallocManaged(result, bytes, flags); });
  });
}

CUresult cuMemAllocAsync(CUdeviceptr *address, size_t bytes, CUstream stream) {
  return driver_api([&] {
    void *pointer = nullptr;  // it belongs to the device's pool, and to no context
    require(address != nullptr);
    pass(cudaMallocAsync(&pointer, bytes, stream));
    *address = as_address(pointer);
  });
}

CUresult cuMemFree(CUdeviceptr address) {
  return driver_api([&] {
    disown(as_pointer(address));
    return cudaFree(as_pointer(address));
  });
}

CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream) {
  return driver_api([&] {
    disown(as_pointer(address));
    return cudaFreeAsync(as_pointer(address), stream);
  });
}

CUresult cuMemHostAlloc(void **pointer, size_t bytes, unsigned flags) {
  return driver_api([&] {
    pass(cudaHostAlloc(pointer, bytes, flags));
    adopt(*pointer, cudaFreeHost);
  });
}

CUresult cuMemAllocHost(void **pointer, size_t bytes) { return cuMemHostAlloc(pointer, bytes, 0); }

CUresult cuMemFreeHost(void *pointer) {
  return driver_api([&] {
    disown(pointer);
    return cudaFreeHost(pointer);
  });
}

CUresult cuMemHostRegister(void *pointer, size_t bytes, unsigned flags) {
  return driver_api([&] {
    pass(cudaHostRegister(pointer, bytes, flags));
    adopt(pointer, cudaHostUnregister);
  });
}

CUresult cuMemHostUnregister(void *pointer) {
  return driver_api([&] {
    disown(pointer);
    return cudaHostUnregister(pointer);
  });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *address, void *pointer, unsigned flags) {
  return driver_api([&] {
    void *on_device = nullptr;
    pass(cudaHostGetDevicePointer(&on_device, pointer, flags));
    deref(address) = as_address(on_device);
  });
}

CUresult cuMemHostGetFlags(unsigned *flags, void *pointer) {
  return driver_api([&] { return cudaHostGetFlags(flags, pointer); });
}

CUresult cuMemGetInfo(size_t *free, size_t *total) {
  return driver_api([&] { return cudaMemGetInfo(free, total); });
}

CUresult cuMemGetAddressRange(CUdeviceptr *start, size_t *bytes, CUdeviceptr address) {
  return driver_api([&] {
    const Range range = range_around(address);
    if (start)
      *start = range.start;
    if (bytes)
      *bytes = range.size;
  });
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  return driver_api<Needs::Init>([&] { get_pointer_attribute(value, attribute, address); });
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr address) {
  return driver_api<Needs::Init>([&] {
    require(attributes && values);
    for (unsigned i = 0; i < count; ++i)
      get_any_pointer_attribute(values[i], attributes[i], address);
  });
}

CUresult cuPointerSetAttribute(const void *value, CUpointer_attribute attribute,
                               CUdeviceptr address) {
  return driver_api<Needs::Init>([&] {
    require(value && attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS);
    range_around(address);
  });
}

CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t bytes,
                                unsigned flags) {
  return driver_api(
      [&] { return cudaStreamAttachMemAsync(stream, as_pointer(address), bytes, flags); });
}
