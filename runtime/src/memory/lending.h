// Lets kernels use managed, pinned and registered memory, in place or through a mirror.
//
// The host's changes go to a mirror in the order of the stream that needs them. The device's come
// back before anything that could tell the host that they are there, or else soon after the kernel.
#pragma once

#include <chrono>
#include <map>
#include <ranges>

#include "memory/allocation.h"

namespace cutocl::runtime {

enum class Access : std::uint8_t { Read, Write };

/// How a device reaches a byte.
struct Location {
  cl_mem buffer = nullptr;
  std::int64_t offset = 0;
  bool is_real_address = false;  // a kernel can take the pointer as it is
  Mirror *mirror = nullptr;
  cl_ulong buffer_address = 0;  // on the device, if that is known and will not change
  bool is_unchecked = false;    // the mirror may lack the host's changes
};

class Lending {
public:
  /// `on_write` is told when a mirror is to be written, so that publish_overdue() has work.
  explicit Lending(std::function<void()> on_write) : on_write_(std::move(on_write)) {}

  /// Makes the allocation usable by the stream's next command, and says where `pointer` then is.
  /// The heap is that of the stream's device. If its mirror needs no more than a quick look for the
  /// host's changes, and there is a list of the `unchecked`, it is only put on that.
  Location lend(Allocation &allocation, const void *pointer, Heap &heap, Stream &stream,
                Access access, std::vector<Allocation *> *unchecked = nullptr);
  /// Does what was left out for such an allocation.
  void refresh(Allocation &allocation, Heap &heap, Stream &stream);
  /// NVIDIA gives a kernel the host's own bytes if it gets their address, though never through a
  /// buffer. Returns whether that is so for this allocation, which publish() then makes ready.
  bool lend_by_address(Allocation &allocation, Heap &heap);
  /// Gives the host what kernels have written, before the stream's next command. Nothing may have
  /// been lent to that command for writing yet, or its writes would count as given.
  void publish(Stream &stream);
  /// The same at once, as far as they have got.
  void publish_now();
  /// The same for the kernels that have been over for a while, at a small share of the time.
  /// Returns whether there may be more to come.
  bool publish_overdue();
  /// What was written before a fault, if the device can still say.
  void publish_after_fault(const Heap &heap);
  /// The driver may have written there without the host's processors.
  void note_copy_to_host(const Allocation &allocation, Span span);
  bool is_ahead(const Allocation &allocation) const;
  std::vector<std::shared_ptr<Mirror>> mirrors() const;

  /// Returns whether any was known.
  bool forget_places(const Allocation &allocation);
  void forget(const Allocation &allocation);
  void forget(const Heap &heap);

  SharingErrors errors;

private:
  using Clock = std::chrono::steady_clock;

  struct Loan {
    View view;
    std::shared_ptr<Mirror> mirror;    // in place of the view
    const Streams *streams = nullptr;  // of the device that borrows
    std::shared_ptr<Place> place;      // of a mirror with a buffer of its own
    ClBuffer pin;  // beside the mirror, for as long as the device knows the host's address
    Users writers;
    Clock::time_point due;   // for a fetch that nobody has asked for
    bool is_listed = false;  // in `ahead_`
  };

  using Loans = std::map<std::pair<const Allocation *, const Heap *>, Loan>;

  Loan &loan_of(Allocation &allocation, Heap &heap);
  /// Whether comparing its mirror takes less than a host task, and can be done at any moment.
  static bool is_quick_to_check(const Allocation &allocation, const Loan &loan, Heap &heap);
  void refresh(const Allocation &allocation, const Loan &loan, Heap &heap, Stream &stream);
  static void fetch(Loan &loan);
  void drop_fetched();
  std::ranges::subrange<Loans::const_iterator> loans_of(const Allocation &allocation) const;
  void end(Loans::const_iterator loan);

  const std::function<void()> on_write_;
  Loans loans_;
  std::vector<Loan *> ahead_;  // those that kernels may have written
};

}  // namespace cutocl::runtime
