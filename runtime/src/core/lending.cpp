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
constexpr size_t kLargestCopied = 1 << 20;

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

std::unique_ptr<Twin> make_twin(const Allocation &allocation) {
  const Block *block = allocation.piece.block.get();
  const auto is_page_start = [](const char *address) {
    return reinterpret_cast<std::uintptr_t>(address) % getpagesize() == 0;
  };
  // A large piece from the pool has margins. A system call cannot write to read-only pages, so only
  // managed memory is watched, which the host was not to touch at all.
  const bool is_lazy = allocation.kind == MemoryKind::Managed && allocation.size > kLargestCopied &&
                       (allocation.piece.is_pooled || is_page_start(block->address));
  return std::make_unique<Twin>(allocation.address, allocation.size, is_lazy);
}

/// Applies to `own` what `other` has changed since both were `twin`. Returns whether they clash.
bool merge_changes(char *own, const char *other, const char *twin, size_t size) {
  constexpr size_t kStep = 4096;
  bool has_conflict = false;
  for (size_t start = 0; start < size; start += kStep) {
    const size_t end = std::min(start + kStep, size);
    if (std::memcmp(other + start, twin + start, end - start) == 0)
      continue;
    for (size_t i = start; i < end; ++i)
      if (other[i] != twin[i])
        has_conflict |= std::exchange(own[i], other[i]) != twin[i];
  }
  return has_conflict;
}

/// Returns whether the host and the device have changed the same byte.
bool read_back(const Allocation &allocation, const Context &context, cl_mem buffer) {
  const char *twin = allocation.twin->unwatch();
  const auto current = std::make_unique_for_overwrite<char[]>(twin ? allocation.size : 0);
  CUTOCL_CALL(clEnqueueReadBuffer, context.service_queue, buffer, CL_TRUE, 0, allocation.size,
              twin ? current.get() : allocation.address, 0, nullptr, nullptr);
  return twin && merge_changes(allocation.address, current.get(), twin, allocation.size);
}

/// The same for coarse SVM. Mapping it undoes the host's writes, so they are set aside first.
bool map_back(const Allocation &allocation, const Context &context) {
  std::vector<char> written;
  if (allocation.twin && allocation.twin->has_host_written())
    written.assign(allocation.address, allocation.address + allocation.size);
  const char *twin = allocation.twin ? allocation.twin->unwatch() : nullptr;
  CUTOCL_CALL(clEnqueueSVMMap, context.service_queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
              allocation.address, allocation.size, 0, nullptr, nullptr);
  if (written.empty() || std::memcmp(written.data(), allocation.address, allocation.size) == 0)
    return false;
  return merge_changes(allocation.address, written.data(), twin, allocation.size);
}

}  // namespace

void Memory::hand_over(Allocation &allocation, Context &context, const Mirror *mirror) {
  finish_streams(context);  // queued copies and host functions may still write to it
  std::unique_ptr<Twin> twin = mirror ? make_twin(allocation) : nullptr;
  if (mirror)  // from the twin, which another thread cannot change meanwhile
    CUTOCL_CALL(clEnqueueWriteBuffer, context.service_queue, mirror->buffer, CL_TRUE, 0,
                allocation.size, twin->contents(), 0, nullptr, nullptr);
  else
    CUTOCL_CALL(clEnqueueSVMUnmap, context.service_queue, allocation.address, 0, nullptr, nullptr);
  CUTOCL_CALL(clFinish, context.service_queue);
  // NVIDIA's SVM has a copy on the host. Another driver's may be out of reach once it is unmapped.
  if (!mirror && context.device.driver == Driver::Nvidia)
    twin = make_twin(allocation);
  allocation.twin = std::move(twin);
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
    const bool is_stale = allocation.twin && allocation.twin->has_host_written();
    if (allocation.borrower && (allocation.borrower != &context || is_stale))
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
    if (allocation->owner == &context)
      lend(*allocation, allocation->address, context);
}

void Memory::reclaim(Allocation &allocation) {
  Context *context = allocation.borrower;
  if (!context)
    return;
  finish_streams(*context);
  const Mirror *mirror = mirror_for(allocation, *context);
  has_conflict_ |=
      mirror ? read_back(allocation, *context, mirror->buffer) : map_back(allocation, *context);
  allocation.twin.reset();
  allocation.borrower = nullptr;
  std::erase(lent_, &allocation);
}

void Memory::reclaim_all(const Context &context) {
  for (size_t i = lent_.size(); i-- > 0;)
    if (lent_[i]->borrower == &context)
      reclaim(*lent_[i]);
}

void Memory::report_conflict(const Context &context) {
  if (std::exchange(has_conflict_, false))
    fail(cudaErrorNotSupported,
         concat("the host and a kernel changed the same bytes of managed or mapped memory, which '",
                context.device.name, "' cannot share while a kernel runs; synchronise first"));
}

}  // namespace cutocl::runtime
