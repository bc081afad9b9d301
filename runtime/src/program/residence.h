// What it takes to keep all blocks of a launch resident, where they may wait for each other.
#pragma once

#include "program/limits.h"

namespace cutocl::runtime {

struct Residence {
  bool needs_scheduler = false;  // the device itself is not known to hold them
  unsigned register_limit = 0;   // with which it does, or 0 for any

  auto operator<=>(const Residence &) const = default;
};

/// How many of the kernel's blocks one multiprocessor holds in a direct form, registers aside.
size_t direct_room(const Device &device, const Kernel &kernel, size_t threads, size_t shared_bytes);

/// Asks for nothing on a device that runs all waiting kernels under the scheduler anyway.
Residence residence_of(const Device &device, const Kernel &kernel, const Shape &shape);

/// The largest cooperative grid of such blocks: the nominal one, if the scheduler has the memory.
size_t most_resident(const Device &device, const Kernel &kernel, const Shape &shape);

/// Fails, naming the kernel, if the launch is cooperative and has more than `most` blocks.
void require_residence(const Device &device, const Kernel &kernel, const Shape &shape, size_t most);

}  // namespace cutocl::runtime
