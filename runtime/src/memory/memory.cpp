// Makes, finds and frees allocations.
#include "memory/memory.h"

#include <algorithm>

#include "memory/buffer_limit.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kAbsurdSize = size_t{1} << 46;
/// Between mirrored neighbours, so that `array - 1` is not taken for a pointer into another.
constexpr size_t kGapBytes = 256;
/// A kernel's argument may carry a tag in the others, which the kernel clears.
constexpr std::uintptr_t kUntaggedBits = (std::uintptr_t{1} << 48) - 1;

bool is_fastest_on_device(const Device &device, MemoryKind kind) {
  return kind == MemoryKind::Managed && !device.is_cpu() && !device.quirks.simulates_memory;
}

}  // namespace

Allocation &Memory::insert(Allocation allocation) {
  ++epoch_;
  if (allocation.kind == MemoryKind::Device)
    allocation.owner->bytes_in_use += allocation.size;
  const char *key = allocation.address;
  return allocations_.emplace(key, std::move(allocation)).first->second;
}

Piece Memory::remove(Allocation &allocation) {
  ++epoch_;
  if (allocation.kind == MemoryKind::Device)
    allocation.owner->bytes_in_use -= allocation.size;
  if (allocation.kind != MemoryKind::Device || allocation.shared) {
    lending.forget(allocation);
    std::erase(mirrored_, &allocation);
    std::erase(registered_, &allocation);
  }
  return std::move(allocations_.extract(allocation.address).mapped().piece);
}

Allocation &Memory::allocate(Heap &heap, MemoryKind kind, size_t size, bool is_alone) {
  const Device &device = heap.context.device;
  require(size < kAbsurdSize, cudaErrorMemoryAllocation);
  if (kind == MemoryKind::Device)
    require(heap.bytes_in_use + size <= device.global_bytes, cudaErrorMemoryAllocation);
  collect_pending_frees();
  // The host cannot talk to a running kernel through memory on the device.
  const bool prefers_device = is_fastest_on_device(device, kind) && !meets_host_();
  // Copies need no buffer on the host's side, so pinned memory need not fit in one.
  const Backing backing = kind == MemoryKind::Pinned && size > device.largest_buffer
                              ? Backing::Host
                              : allocator->backing_for(device, kind, prefers_device);
  const bool is_coarse_managed = kind == MemoryKind::Managed && backing == Backing::CoarseSvm;
  const size_t gap = is_coarse_managed && size + kGapBytes <= device.largest_buffer ? kGapBytes : 0;
  Piece piece;
  try {
    piece = is_alone ? heap.pool.take_block(backing, size) : heap.pool.take(backing, size + gap);
  } catch (const Error &) {
    blame_buffer_limit(device, size);
    throw;
  }
  if ((backing == Backing::Buffer || backing == Backing::CoarseSvm) && !piece.block->place)
    piece.block->place = heap.places.expect(piece.block->buffer);
  Allocation &allocation = insert({piece.address, size, kind, &heap, std::move(piece)});
  allocation.prefers_device = prefers_device;
  if (is_coarse_managed)
    mirrored_.push_back(&allocation);
  return allocation;
}

Allocation &Memory::register_host(Heap &heap, void *address, size_t size) {
  char *start = static_cast<char *>(address);
  const auto next = allocations_.lower_bound(start);
  require(!find(start) && (next == allocations_.end() || next->first >= start + size),
          cudaErrorHostMemoryAlreadyRegistered);
  return *registered_.emplace_back(&insert({start, size, MemoryKind::Registered, &heap}));
}

void Memory::share(Allocation &allocation, std::shared_ptr<SharedPages> pages) {
  ++epoch_;
  allocation.shared = std::move(pages);
  mirrored_.push_back(&allocation);
}

void Memory::hand_out(Allocation &allocation) {
  if (lending.forget_places(allocation))
    ++epoch_;
}

void Memory::free(Allocation &allocation) {
  Heap *owner = allocation.owner;
  Piece piece = remove(allocation);
  if (owner)
    owner->pool.give_back(std::move(piece));
}

void Memory::free_after(Allocation &allocation, Stream &stream) {
  ClEvent done = stream.record();
  Heap *owner = allocation.owner;
  if (owner->streams.has_pending_children()) {
    allocation.is_internal = true;
    late_frees_.emplace_back(&allocation, std::move(done));
    return;
  }
  pending_frees_.push_back({remove(allocation), owner, &stream, std::move(done)});
}

Allocation &Memory::allocate_after(Heap &heap, Stream &stream, size_t size) {
  const auto freed = std::ranges::find_if(pending_frees_, [&](const PendingFree &pending) {
    const Piece &piece = pending.piece;
    return pending.stream == &stream && piece.capacity >= size &&
           piece.capacity / 2 <= std::max<size_t>(size, 256);
  });
  if (freed == pending_frees_.end())
    return allocate(heap, MemoryKind::Device, size);
  Piece piece = std::move(freed->piece);
  pending_frees_.erase(freed);
  return insert({piece.address, size, MemoryKind::Device, &heap, std::move(piece)});
}

void Memory::collect_pending_frees() {
  std::erase_if(late_frees_, [&](const auto &late) {
    const bool is_due = is_complete(late.second);
    if (is_due)
      free(*late.first);
    return is_due;
  });
  while (!pending_frees_.empty() && is_complete(pending_frees_.front().done)) {
    PendingFree &pending = pending_frees_.front();
    pending.heap->pool.give_back(std::move(pending.piece));
    pending_frees_.pop_front();
  }
}

void Memory::abandon_blocks(const Heap &heap) {
  for (const auto &[address, allocation] : allocations_)
    if (allocation.owner == &heap)
      abandoned_.push_back(allocation.piece.block);
  for (const PendingFree &pending : pending_frees_)
    abandoned_.push_back(pending.piece.block);
}

void Memory::forget(const Heap &heap) {
  ++epoch_;
  std::erase_if(pending_frees_, [&](const PendingFree &pending) { return pending.heap == &heap; });
  std::erase_if(late_frees_, [&](const auto &late) { return late.first->owner == &heap; });
  lending.forget(heap);
  std::erase_if(mirrored_, [&](const Allocation *mirror) { return mirror->owner == &heap; });
  for (auto next = allocations_.begin(); next != allocations_.end();) {
    Allocation &allocation = (next++)->second;
    if (allocation.owner == &heap && allocation.is_permanent)
      allocation.owner = nullptr;
    else if (allocation.owner == &heap)
      remove(allocation);
  }
}

Allocation *Memory::find(const void *pointer) {
  const char *byte = static_cast<const char *>(pointer);
  auto after = allocations_.upper_bound(byte);
  return after != allocations_.begin() && (--after)->second.contains(byte) ? &after->second
                                                                           : nullptr;
}

std::vector<Allocation *> Memory::usable_by(const Heap &heap) {
  std::vector<Allocation *> usable;
  for (auto &[address, allocation] : allocations_)
    if (allocation.kind != MemoryKind::Device || allocation.owner == &heap)
      usable.push_back(&allocation);
  return usable;
}

Allocation *Memory::find_near(const void *pointer) {
  const char *byte = static_cast<const char *>(pointer);
  const auto is_near = [&](const Allocation &allocation) {
    return allocation.kind == MemoryKind::Device && allocation.piece.block->is_near(byte);
  };
  const auto after = allocations_.upper_bound(byte);
  if (after != allocations_.begin()) {
    Allocation &before = std::prev(after)->second;
    if (byte <= before.address + before.size || is_near(before))
      return &before;
  }
  return after != allocations_.end() && is_near(after->second) ? &after->second : nullptr;
}

Allocation *Memory::find_nearest(const void *pointer, const Heap &heap) {
  const auto *byte =
      reinterpret_cast<const char *>(reinterpret_cast<std::uintptr_t>(pointer) & kUntaggedBits);
  const auto after = allocations_.upper_bound(byte);
  Allocation *lower = after != allocations_.begin() ? &std::prev(after)->second : nullptr;
  Allocation *higher = after != allocations_.end() ? &after->second : nullptr;
  if (lower && byte <= lower->address + lower->size)
    return lower;
  const bool is_lower =
      lower && (!higher || byte - (lower->address + lower->size) < higher->address - byte);
  Allocation *nearest = is_lower ? lower : higher;
  const bool is_foreign = nearest && nearest->kind == MemoryKind::Device && nearest->owner != &heap;
  return is_foreign && !nearest->piece.block->is_near(byte) ? nullptr : nearest;
}

}  // namespace cutocl::runtime
