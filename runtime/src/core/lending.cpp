// Lets kernels use host memory on a device that cannot share it.
//
// The contents move to the device before a kernel, and back at the next synchronising call. The
// host may write to one part while kernels use another, so a twin of what was lent tells who
// changed what.
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "core/runtime.h"

namespace cutocl::runtime {
namespace {

/// Comparing more at each launch would cost more than the kernel.
constexpr size_t kLargestManagedTwin = 1 << 20;

void finish_streams(Context &context) {
  for (Stream &stream : context.streams)
    stream.finish_locked();
}

Mirror make_mirror(const Allocation &allocation, const Context &context) {
  if (!context.device.is_cpu() || !runtime().memory.uses_svm())
    return {&context, ClBuffer(CUTOCL_MAKE(clCreateBuffer, context.handle, CL_MEM_READ_WRITE,
                                           allocation.size, nullptr))};
  // A driver may copy host memory that does not start a page.
  const size_t lead = reinterpret_cast<std::uintptr_t>(allocation.address) % getpagesize();
  return {
      &context,
      ClBuffer(CUTOCL_MAKE(clCreateBuffer, context.handle, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                           lead + allocation.size, allocation.address - lead)),
      lead, true};
}

/// Null where the device uses the allocation's own block.
const Mirror *mirror_for(Allocation &allocation, const Context &context) {
  const Block *block = allocation.piece.block.get();
  if (allocation.owner == &context && block && block->backing != Backing::Pinned)
    return nullptr;
  const auto found = std::ranges::find(allocation.mirrors, &context, &Mirror::context);
  return found != allocation.mirrors.end()
             ? &*found
             : &allocation.mirrors.emplace_back(make_mirror(allocation, context));
}

bool host_has_written(const Allocation &allocation) {
  return !allocation.twin.empty() &&
         std::memcmp(allocation.twin.data(), allocation.address, allocation.size) != 0;
}

void read_back(Allocation &allocation, const Context &context, cl_mem buffer) {
  const auto read = [&](char *into) {
    CUTOCL_CALL(clEnqueueReadBuffer, context.service_queue, buffer, CL_TRUE, 0, allocation.size,
                into, 0, nullptr, nullptr);
  };
  if (allocation.twin.empty())
    return read(allocation.address);
  const auto current = std::make_unique_for_overwrite<char[]>(allocation.size);
  read(current.get());
  constexpr size_t kStep = 4096;
  for (size_t start = 0; start < allocation.size; start += kStep) {
    const size_t end = std::min(start + kStep, allocation.size);
    if (std::memcmp(&current[start], &allocation.twin[start], end - start) == 0)
      continue;
    for (size_t i = start; i < end; ++i)
      if (current[i] != allocation.twin[i])
        allocation.address[i] = current[i];
  }
}

}  // namespace

void Memory::hand_over(Allocation &allocation, Context &context, const Mirror *mirror) {
  finish_streams(context);  // queued copies and host functions may still write to it
  if (mirror) {
    if (allocation.kind != MemoryKind::Managed || allocation.size <= kLargestManagedTwin)
      allocation.twin.assign(allocation.address, allocation.address + allocation.size);
    const char *contents = allocation.twin.empty() ? allocation.address : allocation.twin.data();
    CUTOCL_CALL(clEnqueueWriteBuffer, context.service_queue, mirror->buffer, CL_FALSE, 0,
                allocation.size, contents, 0, nullptr, nullptr);
  } else {
    allocation.twin.clear();
    CUTOCL_CALL(clEnqueueSVMUnmap, context.service_queue, allocation.address, 0, nullptr, nullptr);
  }
  CUTOCL_CALL(clFinish, context.service_queue);
  allocation.borrower = &context;
  lent_.push_back(&allocation);
}

Location Memory::lend(Allocation &allocation, const void *pointer, Context &context) {
  const std::int64_t offset = static_cast<const char *>(pointer) - allocation.address;
  const bool is_device = allocation.kind == MemoryKind::Device;
  if (is_device && allocation.owner != &context)
    fail(cudaErrorPeerAccessUnsupported,
         concat("device ", context.ordinal, " cannot use memory of device ",
                allocation.owner->ordinal, "; copy it with cudaMemcpyPeer"));
  const Mirror *mirror = mirror_for(allocation, context);
  const Block *block = allocation.piece.block.get();
  const bool is_shared = mirror ? mirror->is_view : block->backing == Backing::FineSvm;
  if (!is_device) {
    if (allocation.borrower && (allocation.borrower != &context || host_has_written(allocation)))
      reclaim(allocation);
    if (!allocation.borrower && !is_shared)
      hand_over(allocation, context, mirror);
  }
  if (mirror)
    return {mirror->buffer, offset + static_cast<std::int64_t>(mirror->lead)};
  return {block->buffer, offset + static_cast<std::int64_t>(allocation.offset_in_block()),
          block->is_svm()};
}

void Memory::lend_managed(Context &context) {
  for (Allocation *allocation : coarse_managed_)
    if (allocation->owner == &context && allocation->borrower != &context)
      lend(*allocation, allocation->address, context);
}

void Memory::reclaim(Allocation &allocation) {
  Context *context = allocation.borrower;
  if (!context)
    return;
  finish_streams(*context);
  if (const Mirror *mirror = mirror_for(allocation, *context))
    read_back(allocation, *context, mirror->buffer);
  else
    CUTOCL_CALL(clEnqueueSVMMap, context->service_queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                allocation.address, allocation.size, 0, nullptr, nullptr);
  allocation.borrower = nullptr;
  std::erase(lent_, &allocation);
}

void Memory::reclaim_all(const Context &context) {
  for (size_t i = lent_.size(); i-- > 0;)
    if (lent_[i]->borrower == &context)
      reclaim(*lent_[i]);
}

}  // namespace cutocl::runtime
