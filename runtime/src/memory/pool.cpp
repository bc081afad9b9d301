// Cuts small requests from slabs, and recycles large ones whole.
#include "memory/pool.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace cutocl::runtime {
namespace {

constexpr size_t kAlignment = 512;
constexpr size_t kLargestSlot = 128 << 10;
constexpr size_t kSlabBytes = 2 << 20;
constexpr size_t kMaxSpareBlocks = 64;
/// Many programs read a little beyond an array, which a GPU's large pages forgive.
constexpr size_t kMarginBytes = 64 << 10;
/// The C library gets larger blocks straight from the system, already cleared.
constexpr size_t kLargestRecycledByMalloc = 32 << 20;

bool has_own_guards(Backing backing) {
  return backing == Backing::Buffer || backing == Backing::Host;
}

/// Each buffer stays apart, so that its kernels need no offsets and Oclgrind knows its bounds.
bool is_slot(Backing backing, size_t size) {
  return !has_own_guards(backing) && size <= kLargestSlot;
}

}  // namespace

std::shared_ptr<Block> Pool::make_block(Backing backing, size_t size) {
  try {
    return allocator_->make_block(context_, backing, size);
  } catch (const Error &) {
    if (spare_blocks_.empty())
      throw;
  }
  trim();
  return allocator_->make_block(context_, backing, size);
}

Piece Pool::take_block(Backing backing, size_t size) {
  std::shared_ptr<Block> block = make_block(backing, size);
  return {block, block->address, size};
}

Piece Pool::make_piece(Backing backing, size_t capacity) {
  // The margins must not be what takes a block over the device's limit.
  const size_t limit = context_.device.largest_buffer;
  const size_t room = capacity <= limit ? (limit - capacity) / 2 : kMarginBytes;
  const size_t margin = has_own_guards(backing) || room < kAlignment
                            ? 0
                            : std::min(kMarginBytes, std::bit_floor(room));
  std::shared_ptr<Block> block = make_block(backing, capacity + 2 * margin);
  char *address = block->address + margin;
  if (margin > 0)
    address -= reinterpret_cast<std::uintptr_t>(address) % kAlignment;
  // Fresh memory is zero under CUDA, and programs depend on that without knowing it.
  if (backing == Backing::FineSvm && block->size <= kLargestRecycledByMalloc)
    std::memset(block->address, 0, block->size);
  return {std::move(block), address, capacity, true};
}

Piece Pool::carve(Backing backing, size_t capacity) {
  std::vector<Piece> &spare = spare_slots_[{backing, capacity}];
  if (!spare.empty()) {
    Piece piece = std::move(spare.back());
    spare.pop_back();
    return piece;
  }
  Piece &slab = slabs_[backing];
  if (slab.capacity < capacity)
    slab = make_piece(backing, kSlabBytes);
  Piece piece = {slab.block, slab.address, capacity, true};
  slab.address += capacity;
  slab.capacity -= capacity;
  return piece;
}

Piece Pool::take(Backing backing, size_t size) {
  if (is_slot(backing, size))
    return carve(backing, std::bit_ceil(std::max(size, kAlignment)));
  const auto spare = std::ranges::find_if(spare_blocks_, [&](const Piece &piece) {
    return piece.block->backing == backing && piece.capacity == size;
  });
  if (spare == spare_blocks_.end()) {
    // Most drivers find memory at first use, too late to make room when it fails.
    if (size > context_.device.global_bytes / 64)
      trim();
    return make_piece(backing, size);
  }
  Piece piece = std::move(*spare);
  spare_blocks_.erase(spare);
  spare_bytes_ -= size;
  return piece;
}

void Pool::give_back(Piece piece) {
  if (!piece.is_pooled)
    return;
  if (is_slot(piece.block->backing, piece.capacity)) {
    spare_slots_[{piece.block->backing, piece.capacity}].push_back(std::move(piece));
    return;
  }
  spare_bytes_ += piece.capacity;
  spare_blocks_.push_back(std::move(piece));
  while (spare_blocks_.size() > kMaxSpareBlocks ||
         spare_bytes_ > context_.device.global_bytes / 16) {
    spare_bytes_ -= spare_blocks_.front().capacity;
    spare_blocks_.pop_front();
  }
}

void Pool::trim() {
  spare_blocks_.clear();
  spare_bytes_ = 0;
}

}  // namespace cutocl::runtime
