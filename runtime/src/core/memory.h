// The process's allocations of every kind, found by address.
#pragma once

#include <map>
#include <optional>

#include "core/facts.h"
#include "core/pool.h"
#include "core/twin.h"

namespace cutocl::runtime {

class Stream;
struct Device;

enum class MemoryKind : std::uint8_t { Device, Managed, Pinned, Registered };

/// A device's copy of host memory, or its view of it where the device is the host's own CPU.
struct Mirror {
  const Context *context = nullptr;
  ClBuffer buffer;
  size_t lead = 0;  // bytes before the allocation's first
  bool is_view = false;
};

/// How a device reaches a byte.
struct Location {
  cl_mem buffer = nullptr;
  std::int64_t offset = 0;
  bool is_real_address = false;  // a kernel can take the pointer as it is
};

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

  /// Of a __constant__ variable, for as long as the runtime sees each write to it.
  Contents contents;

  std::vector<Mirror> mirrors;
  Context *borrower = nullptr;  // the device that holds the current contents
  std::unique_ptr<Twin> twin;   // the contents when they were lent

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
  /// Drops all that refers to a context that is going away.
  void forget(const Context &context);

  Allocation *find(const void *pointer);
  /// Also accepts a pointer just outside, as a kernel's argument may be.
  Allocation *find_near(const void *pointer);
  size_t bytes_in_use(const Context &context) const;
  /// Changes whenever an allocation comes or goes, or a context goes.
  std::uint64_t epoch() const { return epoch_; }

  // Host memory on a device that cannot share it is lent before a kernel and reclaimed at the next
  // synchronising call. These are in lending.cpp.

  /// Makes the allocation usable by the device, and says where `pointer` then is.
  Location lend(Allocation &allocation, const void *pointer, Context &context);
  /// Lends all managed memory, for a kernel that may follow pointers into any of it.
  void lend_managed(Context &context);
  /// Makes the allocation usable by the host.
  void reclaim(Allocation &allocation);
  void reclaim_all(const Context &context);
  /// Fails once if the host and a kernel have changed the same byte of lent memory.
  void report_conflict(const Context &context);

private:
  struct PendingFree {
    Piece piece;
    Stream *stream;
    ClEvent done;
  };

  Allocation &insert(Allocation allocation);
  Piece remove(Allocation &allocation);
  void collect_pending_frees();
  void hand_over(Allocation &allocation, Context &context, const Mirror *mirror);

  std::optional<bool> uses_svm_;
  std::map<const char *, Allocation> allocations_;
  std::map<const Context *, size_t> bytes_in_use_;
  std::deque<PendingFree> pending_frees_;
  std::vector<Allocation *> coarse_managed_, lent_;
  std::uint64_t epoch_ = 0;
  bool has_conflict_ = false;
};

}  // namespace cutocl::runtime
