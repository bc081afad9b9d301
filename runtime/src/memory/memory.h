// The process's allocations of every kind, found by address.
#pragma once

#include <map>
#include <vector>

#include "memory/lending.h"

namespace cutocl::runtime {

class Memory {
public:
  /// `meets_host` tells whether any known kernel talks to the host while it runs.
  Memory(ChosenAllocator &allocator, Lending &lending, std::function<bool()> meets_host)
      : allocator(allocator), lending(lending), meets_host_(std::move(meets_host)) {}

  /// `is_alone` asks for memory that starts a buffer of its own.
  Allocation &allocate(Heap &heap, MemoryKind kind, size_t size, bool is_alone = false);
  Allocation &register_host(Heap &heap, void *address, size_t size);
  /// Makes idle device memory a mirror of the pages.
  void share(Allocation &allocation, std::shared_ptr<SharedPages> pages);
  /// Other code gets its buffer, and may map or move that.
  void hand_out(Allocation &allocation);
  /// No queued command may still use it.
  void free(Allocation &allocation);
  /// Frees it once the work so far is done in the stream, which is one of its owner's.
  void free_after(Allocation &allocation, Stream &stream);
  /// Device memory for use in the stream's order, which may be what the stream has just freed.
  Allocation &allocate_after(Heap &heap, Stream &stream, size_t size);
  /// Keeps the device's memory for as long as the process lives.
  void abandon_blocks(const Heap &heap);
  /// Drops all that refers to a heap that is going away.
  void forget(const Heap &heap);

  Allocation *find(const void *pointer);
  /// Also accepts a pointer just outside device memory.
  Allocation *find_near(const void *pointer);
  /// For a kernel's argument, which may have any bias: the nearest that the device can use.
  Allocation *find_nearest(const void *pointer, const Heap &heap);
  /// The device's own memory, and all that the host shares.
  std::vector<Allocation *> usable_by(const Heap &heap);
  /// Changes whenever an allocation comes or goes, or a heap goes.
  std::uint64_t epoch() const { return epoch_; }

  /// The memory whose own block is a mirror, into which a kernel may follow stored pointers:
  /// managed memory in coarse SVM, and what other processes share.
  const std::vector<Allocation *> &mirrored() const { return mirrored_; }
  /// The registered memory, which is never SVM.
  const std::vector<Allocation *> &registered() const { return registered_; }

  ChosenAllocator &allocator;
  Lending &lending;

private:
  struct PendingFree {
    Piece piece;
    Heap *heap;
    const Stream *stream;
    ClEvent done;
  };

  Allocation &insert(Allocation allocation);
  Piece remove(Allocation &allocation);
  void collect_pending_frees();

  const std::function<bool()> meets_host_;
  std::map<const char *, Allocation> allocations_;
  std::deque<PendingFree> pending_frees_;
  // Those that stay known until then, since a launch from the device may yet name them.
  std::vector<std::pair<Allocation *, ClEvent>> late_frees_;
  std::vector<std::shared_ptr<Block>> abandoned_;
  std::vector<Allocation *> mirrored_, registered_;
  std::uint64_t epoch_ = 0;
};

}  // namespace cutocl::runtime
