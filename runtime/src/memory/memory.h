// The process's allocations of every kind, found by address.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "memory/pool.h"

namespace cutocl::runtime {

class Stream;
struct Device;

enum class MemoryKind : std::uint8_t { Device, Managed, Pinned, Registered };

struct Allocation {
  char *address = nullptr;
  size_t size = 0;
  MemoryKind kind = MemoryKind::Device;
  Context *owner = nullptr;  // null for a __managed__ variable that has outlived its context
  Piece piece;               // empty for registered memory
  unsigned flags = 0;
  bool is_internal = false;  // a variable, an array or a descriptor, which cudaFree refuses
  bool is_permanent = false;
  bool is_held_by_graph = false, is_freed_in_graph = false;

  bool prefers_device = false;  // it is mirrored even where the device could reach it in place

  bool contains(const char *pointer) const {
    return pointer >= address && pointer < address + size;
  }
  size_t offset_in_block() const { return address - piece.block->address; }
};

class Memory {
public:
  /// Whether kernels get real addresses. The first call decides for the process.
  bool uses_svm();

  /// `is_alone` asks for memory that starts a buffer of its own.
  Allocation &allocate(Context &context, MemoryKind kind, size_t size, bool is_alone = false);
  Allocation &register_host(Context &context, void *address, size_t size);
  /// No queued command may still use it.
  void free(Allocation &allocation);
  /// Frees it once the stream's work so far is done.
  void free_after(Allocation &allocation, Stream &stream);
  /// Device memory for use in the stream's order, which may be what the stream has just freed.
  Allocation &allocate_after(Stream &stream, size_t size);
  /// Keeps the context's memory for as long as the process lives.
  void abandon_blocks(const Context &context);
  /// Drops all that refers to a context that is going away.
  void forget(const Context &context);

  Allocation *find(const void *pointer);
  /// Also accepts a pointer just outside device memory.
  Allocation *find_near(const void *pointer);
  /// For a kernel's argument, which may have any bias: the nearest that the device can use.
  Allocation *find_nearest(const void *pointer, const Context &context);
  size_t bytes_in_use(const Context &context) const;
  /// Changes whenever an allocation comes or goes, or a context goes.
  std::uint64_t epoch() const { return epoch_; }

  /// The managed memory in coarse SVM, into which a kernel may follow stored pointers.
  const std::vector<Allocation *> &coarse_managed() const { return coarse_managed_; }

private:
  struct PendingFree {
    Piece piece;
    Stream *stream;
    ClEvent done;
  };

  Allocation &insert(Allocation allocation);
  Piece remove(Allocation &allocation);
  void collect_pending_frees();

  std::optional<bool> uses_svm_;
  std::map<const char *, Allocation> allocations_;
  std::map<const Context *, size_t> bytes_in_use_;
  std::deque<PendingFree> pending_frees_;
  std::vector<std::shared_ptr<Block>> abandoned_;
  std::vector<Allocation *> coarse_managed_;
  std::uint64_t epoch_ = 0;
};

}  // namespace cutocl::runtime
