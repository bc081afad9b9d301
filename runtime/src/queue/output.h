// Keeps the output of kernels in CUDA's order with the host's.
//
// CUDA prints a kernel's output at the next synchronising call, and so do we from the kernels'
// logs. OpenCL C that calls OpenCL's own printf is at the driver's mercy, and CPU drivers write
// straight to the file descriptor as it runs. There, such a kernel is held back until the host
// waits, and the host's buffer is flushed first.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "queue/print_log.h"

namespace cutocl::runtime {

class Output {
public:
  /// Prints what the unread logs hold, without the runtime's mutex, and even if the device has
  /// failed.
  std::function<void()> printer() const;
  bool is_pending() const { return has_printed_ || !unread.empty(); }

  /// Call before queueing a kernel that uses OpenCL's printf.
  void hold(const DeviceContext &context, cl_command_queue queue);
  /// Call before anything waits for the device.
  void release();
  /// Call for each launch, so that a program that never waits does not queue without bound.
  void count_launch() {
    if (gate_ && ++held_launches_ > kMaxHeldLaunches)
      release();
  }

  std::vector<std::shared_ptr<PrintLog>> unread;  // the logs that may hold more than was printed

private:
  static constexpr unsigned kMaxHeldLaunches = 256;

  ClEvent gate_;
  unsigned held_launches_ = 0;
  bool has_printed_ = false;
};

}  // namespace cutocl::runtime
