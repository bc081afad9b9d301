// Sizes the stacks on which kernels keep their recursive calls.
#pragma once

#include "program/limits.h"

namespace cutocl::runtime {

/// What cudaLimitStackSize is until it is set, and the most that it can be.
inline constexpr size_t kDefaultCallStackBytes = 1024, kMaxCallStackBytes = 512 << 10;

/// The value of CUTOCL_STACK_SCALE that gives the kernel at least the depth that `limit` would
/// under CUDA, as far as the device has the memory.
unsigned stack_scale(const module::Kernel &kernel, const Device &device, size_t limit);

}  // namespace cutocl::runtime
