// All the streams of one device, and what they have in common.
#pragma once

#include <map>

#include "queue/printing.h"
#include "queue/stream.h"

namespace cutocl::runtime {

class Streams {
public:
  Streams(const DeviceContext &context, Monitor &monitor, Profile &profile);
  Streams(const Streams &) = delete;

  Stream &legacy() { return all_.front(); }
  Stream &per_thread();
  Stream &make(unsigned flags);
  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }
  /// For a loop that waits, during which other threads may add streams.
  size_t size() const { return all_.size(); }
  Stream &operator[](size_t number) { return all_[number]; }

  bool are_idle();
  /// The same without asking the driver, so it may be false of idle ones.
  [[nodiscard]] bool are_known_idle() const;
  /// Whether a wait could be for a host function, which may in turn be waiting for the caller.
  bool has_pending_functions() const;
  bool has_pending_children() const;
  /// Waits until no kernel's children are pending, for a caller that will then keep the mutex while
  /// it waits.
  void finish_children();
  /// Fails if a kernel has. Otherwise the work that has ended needs no further look.
  void check_faults();
  /// After a fault nothing waits for the streams, and one may be in the middle of a kernel.
  bool may_still_run();

  const DeviceContext &context;
  Monitor &monitor;
  Printing printing;

private:
  Stream &add() { return all_.emplace_back(context, monitor, profile_, all_, all_.size()); }

  Profile &profile_;
  std::deque<Stream> all_;  // never shrinks, so a waiting thread's stream stays in place
  std::map<pthread_t, Stream *> per_thread_;
};

}  // namespace cutocl::runtime
