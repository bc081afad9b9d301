// Gives PoCL's threads stacks that are large enough. One of them runs a whole block, and keeps the
// private memory of all its threads there.
#pragma once

#include <cstddef>
#include <mutex>

#include "base/opencl.h"
#include "module/description.h"

namespace cutocl::runtime {

/// While it lives, new threads get large stacks by default. PoCL offers no other way to ask.
class LargeStacks {
public:
  /// Where address space is scarce, takes a small share of it, or else `needed` for each thread.
  explicit LargeStacks(size_t needed);
  LargeStacks(const LargeStacks &) = delete;
  ~LargeStacks();

private:
  std::lock_guard<std::mutex> lock_;  // the early start may be doing the same
  size_t previous_;
};

/// The stack that a block of the kernel needs; 0 if it has no arrays.
size_t stack_bytes_for(const module::Kernel &kernel, size_t threads);

/// The stack on which the queue's device runs a block, which is not ours if the program started
/// PoCL first. The largest value if it is unknown.
size_t measure_stack(cl_command_queue queue);

}  // namespace cutocl::runtime
