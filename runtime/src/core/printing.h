// Keeps the output of kernels in CUDA's order with the host's.
//
// CUDA prints a kernel's output at the next synchronising call. CPU drivers write it straight to
// the file descriptor as the kernel runs, ahead of text in the host's buffer. There, a kernel that
// prints is held back until the host waits, and the host's buffer is flushed first.
#pragma once

#include "core/opencl.h"

namespace cutocl::runtime {

class Context;

class Printing {
public:
  /// Call before queueing a kernel that prints.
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

  ClEvent gate_;
  unsigned held_launches_ = 0;
  bool has_printed_ = false;
};

}  // namespace cutocl::runtime
