// CUDA's calls that share device memory between processes. OpenCL has no such memory, so each
// process keeps its own, as a mirror of pages that all of them map.
#include "api/processes.h"

#include <cuda_runtime_api.h>
#include <unistd.h>

#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

Allocation *find_shared(const SharedPages::Name &name, const Heap &heap) {
  for (Allocation *allocation : runtime().memory.mirrored())
    if (allocation->shared && allocation->owner == &heap &&
        allocation->shared->name().inode == name.inode)
      return allocation;
  return nullptr;
}

}  // namespace

SharedPages::Name cutocl::runtime::export_memory(const void *pointer) {
  const auto find = [&]() -> Allocation & {
    Allocation &found = deref(runtime().memory.find(pointer));
    require(found.kind == MemoryKind::Device && !found.is_internal);
    return found;
  };
  if (!find().shared)
    owner_of(find()).synchronize();
  Allocation &allocation = find();  // the wait let other threads run
  if (!allocation.shared) {
    auto pages = std::make_shared<SharedPages>(allocation.size);
    CUTOCL_CALL(clEnqueueReadBuffer, allocation.owner->context.service_queue,
                allocation.piece.block->buffer, CL_TRUE, allocation.offset_in_block(),
                allocation.size, pages->address(), 0, nullptr, nullptr);
    runtime().memory.share(allocation, std::move(pages));
  }
  return allocation.shared->name();
}

Allocation &cutocl::runtime::import_memory(const SharedPages::Name &name, Heap &heap) {
  require(name.process != getpid(), cudaErrorDeviceUninitialized);
  auto pages = std::make_shared<SharedPages>(name);
  Allocation &allocation = runtime().memory.allocate(heap, MemoryKind::Device, name.size);
  runtime().memory.share(allocation, std::move(pages));
  return allocation;
}

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *devPtr) {
  return api([&] {
    require(handle != nullptr);
    write_name(*handle, export_memory(devPtr));
  });
}

cudaError_t cudaIpcOpenMemHandle(void **devPtr, cudaIpcMemHandle_t handle, unsigned flags) {
  return api([&] {
    require(devPtr && flags <= cudaIpcMemLazyEnablePeerAccess);
    const SharedPages::Name name = name_in(handle);
    Heap &heap = current_context().heap;
    Allocation *known = find_shared(name, heap);
    Allocation &allocation = known && known->openings > 0 ? *known : import_memory(name, heap);
    allocation.is_internal = true;
    ++allocation.openings;
    *devPtr = allocation.address;
  });
}

cudaError_t cudaIpcCloseMemHandle(void *devPtr) {
  return releasing_api([&] {
    const auto find = [&]() -> Allocation & {
      Allocation &found = deref(runtime().memory.find(devPtr));
      require(found.address == devPtr && found.openings > 0);
      return found;
    };
    owner_of(find()).synchronize();
    if (Allocation &allocation = find(); --allocation.openings == 0)
      runtime().memory.free(allocation);
  });
}
