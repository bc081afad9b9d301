// Keeps the output of kernels in CUDA's order with the host's.
//
// CUDA prints a kernel's output at the next synchronising call, and so do we from the kernels'
// logs. OpenCL C that calls OpenCL's own printf is at the driver's mercy, and CPU drivers write
// straight to the file descriptor as it runs. There, such a kernel is held back until the host
// waits, and the host's buffer is flushed first.
#pragma once

#include <functional>
#include <list>
#include <memory>

#include "queue/print_log.h"
#include "queue/users.h"

namespace cutocl::runtime {

class Printing {
public:
  /// The log for a kernel that is being queued.
  cl_mem log_for(Stream &stream);
  /// Prints what the logs hold.
  void print();
  /// The same without the runtime's mutex, and even if the device has failed.
  std::function<void()> printer() const;
  bool is_pending() const;

  /// Call before queueing a kernel that uses OpenCL's printf.
  void hold(const Context &context, cl_command_queue queue);
  /// Call before anything waits for the device.
  void release();
  /// Call for each launch, so that a program that never waits does not queue without bound.
  void count_launch() {
    if (gate_ && ++held_launches_ > kMaxHeldLaunches)
      release();
  }

private:
  static constexpr unsigned kMaxHeldLaunches = 256;

  struct Entry {
    std::shared_ptr<PrintLog> log;
    Users writers;
    bool is_pending = false;
  };

  /// A log is rewound only when it is unused, so streams that always overlap need a second.
  std::list<Entry> logs_;
  ClEvent gate_;
  unsigned held_launches_ = 0;
  bool has_printed_ = false;
};

}  // namespace cutocl::runtime
