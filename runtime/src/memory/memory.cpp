// Chooses the allocator, and makes, finds and frees allocations.
#include "memory/memory.h"

#include <algorithm>

#include "state/runtime.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kAbsurdSize = size_t{1} << 46;
/// Between mirrored neighbours, so that `array - 1` is not taken for a pointer into another.
constexpr size_t kGapBytes = 256;
/// A kernel's argument may carry a tag in the others, which the kernel clears.
constexpr std::uintptr_t kUntaggedBits = (std::uintptr_t{1} << 48) - 1;

bool choose_svm() {
  const std::string_view wanted = environment("CUTOCL_MEMORY");
  const Device &device = runtime().device(0);
  if (wanted == "buffers")
    return false;
  if (wanted == "svm" && !device.svm)
    fail(cudaErrorNotSupported,
         concat("CUTOCL_MEMORY=svm, but '", device.name, "' has no shared virtual memory"));
  if (wanted == "svm")
    return true;
  if (!wanted.empty())
    fail(cudaErrorInitializationError,
         concat("CUTOCL_MEMORY is '", wanted, "', and must be 'buffers' or 'svm'"));
  // On a CPU it costs nothing, whereas NVIDIA's is slow to allocate.
  return device.svm && (device.is_cpu() || runtime().modules.want_real_addresses());
}

/// Managed memory is fastest on the device, but the host cannot talk to a running kernel there.
bool belongs_on_device(Context &context, MemoryKind kind) {
  return kind == MemoryKind::Managed && !context.device.is_cpu() &&
         !context.device.quirks.simulates_memory && !runtime().modules.any_meets_host();
}

Backing choose_backing(Context &context, MemoryKind kind, bool uses_svm) {
  const Device &device = context.device;
  const bool is_device = kind == MemoryKind::Device;
  // A GPU keeps fine-grained memory on the host, which is too slow for cudaMalloc.
  if (uses_svm && device.has_fine_svm() && (!is_device || device.is_cpu()))
    return Backing::FineSvm;
  // NVIDIA's buffers on the host have the host's addresses, so stored pointers may lead there.
  if (kind == MemoryKind::Pinned ||
      (!is_device && !belongs_on_device(context, kind) && has_buffers_on_host(device)))
    return Backing::Pinned;
  return uses_svm ? Backing::CoarseSvm : is_device ? Backing::Buffer : Backing::Host;
}

}  // namespace

bool Memory::uses_svm() {
  if (!uses_svm_) {
    uses_svm_ = choose_svm();
    if (is_logging())
      say(*uses_svm_ ? "memory is SVM" : "memory is buffers");
  }
  return *uses_svm_;
}

Allocation &Memory::insert(Allocation allocation) {
  ++epoch_;
  if (allocation.kind == MemoryKind::Device)
    bytes_in_use_[allocation.owner] += allocation.size;
  const char *key = allocation.address;
  return allocations_.emplace(key, std::move(allocation)).first->second;
}

Piece Memory::remove(Allocation &allocation) {
  ++epoch_;
  if (allocation.kind == MemoryKind::Device) {
    bytes_in_use_[allocation.owner] -= allocation.size;
  } else {
    runtime().lending.forget(allocation);
    std::erase(coarse_managed_, &allocation);
  }
  return std::move(allocations_.extract(allocation.address).mapped().piece);
}

Allocation &Memory::allocate(Context &context, MemoryKind kind, size_t size, bool is_alone) {
  require(size < kAbsurdSize, cudaErrorMemoryAllocation);
  if (kind == MemoryKind::Device)
    require(bytes_in_use(context) + size <= context.device.global_bytes, cudaErrorMemoryAllocation);
  collect_pending_frees();
  const Backing backing = choose_backing(context, kind, uses_svm());
  const bool is_coarse_managed = kind == MemoryKind::Managed && backing == Backing::CoarseSvm;
  Piece piece = is_alone ? context.pool.take_block(backing, size)
                         : context.pool.take(backing, size + (is_coarse_managed ? kGapBytes : 0));
  Allocation &allocation = insert({piece.address, size, kind, &context, std::move(piece)});
  allocation.prefers_device = belongs_on_device(context, kind);
  if (is_coarse_managed)
    coarse_managed_.push_back(&allocation);
  return allocation;
}

Allocation &Memory::register_host(Context &context, void *address, size_t size) {
  char *start = static_cast<char *>(address);
  const auto next = allocations_.lower_bound(start);
  require(!find(start) && (next == allocations_.end() || next->first >= start + size),
          cudaErrorHostMemoryAlreadyRegistered);
  return insert({start, size, MemoryKind::Registered, &context});
}

void Memory::free(Allocation &allocation) {
  Context *owner = allocation.owner;
  Piece piece = remove(allocation);
  if (owner)
    owner->pool.give_back(std::move(piece));
}

void Memory::free_after(Allocation &allocation, Stream &stream) {
  ClEvent done = stream.record();
  pending_frees_.push_back({remove(allocation), &stream, std::move(done)});
}

Allocation &Memory::allocate_after(Stream &stream, size_t size) {
  const auto freed = std::ranges::find_if(pending_frees_, [&](const PendingFree &pending) {
    const Piece &piece = pending.piece;
    return pending.stream == &stream && piece.capacity >= size &&
           piece.capacity / 2 <= std::max<size_t>(size, 256);
  });
  if (freed == pending_frees_.end())
    return allocate(stream.context, MemoryKind::Device, size);
  Piece piece = std::move(freed->piece);
  pending_frees_.erase(freed);
  return insert({piece.address, size, MemoryKind::Device, &stream.context, std::move(piece)});
}

void Memory::collect_pending_frees() {
  while (!pending_frees_.empty() && is_complete(pending_frees_.front().done)) {
    PendingFree &pending = pending_frees_.front();
    pending.stream->context.pool.give_back(std::move(pending.piece));
    pending_frees_.pop_front();
  }
}

void Memory::abandon_blocks(const Context &context) {
  for (const auto &[address, allocation] : allocations_)
    if (allocation.owner == &context)
      abandoned_.push_back(allocation.piece.block);
  for (const PendingFree &pending : pending_frees_)
    abandoned_.push_back(pending.piece.block);
}

void Memory::forget(const Context &context) {
  ++epoch_;
  std::erase_if(pending_frees_,
                [&](const PendingFree &pending) { return &pending.stream->context == &context; });
  runtime().lending.forget(context);
  std::erase_if(coarse_managed_,
                [&](const Allocation *managed) { return managed->owner == &context; });
  for (auto next = allocations_.begin(); next != allocations_.end();) {
    Allocation &allocation = (next++)->second;
    if (allocation.owner == &context && allocation.is_permanent)
      allocation.owner = nullptr;
    else if (allocation.owner == &context)
      remove(allocation);
  }
  bytes_in_use_.erase(&context);
}

Allocation *Memory::find(const void *pointer) {
  const char *byte = static_cast<const char *>(pointer);
  auto after = allocations_.upper_bound(byte);
  return after != allocations_.begin() && (--after)->second.contains(byte) ? &after->second
                                                                           : nullptr;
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

Allocation *Memory::find_nearest(const void *pointer, const Context &context) {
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
  const bool is_foreign =
      nearest && nearest->kind == MemoryKind::Device && nearest->owner != &context;
  return is_foreign && !nearest->piece.block->is_near(byte) ? nullptr : nearest;
}

size_t Memory::bytes_in_use(const Context &context) const {
  const auto found = bytes_in_use_.find(&context);
  return found == bytes_in_use_.end() ? 0 : found->second;
}

}  // namespace cutocl::runtime
