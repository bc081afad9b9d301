// Hands out a device's memory, and keeps what is freed for the next request.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "memory/allocator.h"

namespace cutocl::runtime {

/// Part or all of a block.
struct Piece {
  std::shared_ptr<Block> block;
  char *address = nullptr;
  size_t capacity = 0;
  bool is_pooled = false;
};

class Pool {
public:
  Pool(const DeviceContext &context, ChosenAllocator &allocator)
      : context_(context), allocator_(allocator) {}

  /// Memory that is aligned as CUDA's is, and that no queued command uses.
  Piece take(Backing backing, size_t size);
  /// A whole block, which is never used again.
  Piece take_block(Backing backing, size_t size);
  /// No queued command may still use the piece.
  void give_back(Piece piece);
  /// Returns the spare blocks to the driver.
  void trim();

private:
  Piece carve(Backing backing, size_t capacity);
  Piece make_piece(Backing backing, size_t capacity);
  std::shared_ptr<Block> make_block(Backing backing, size_t size);

  const DeviceContext &context_;
  ChosenAllocator &allocator_;
  std::map<Backing, Piece> slabs_;  // the part of the newest slab that is still unused
  std::map<std::pair<Backing, size_t>, std::vector<Piece>> spare_slots_;
  std::deque<Piece> spare_blocks_;  // the oldest first
  size_t spare_bytes_ = 0;
};

}  // namespace cutocl::runtime
