// Finds whether a kernel's __constant__ variables belong in the device's constant cache.
#pragma once

#include "passes/kernel/value_flow.h"

namespace cutocl::passes {

/// Sets `is_fixable` on the arguments that are variables in __constant memory, if no thread's index
/// leads to an address there. NVIDIA's cache serves one address at a time, so a table that each
/// thread reads at its own place is faster as it is. A wrong answer costs time alone.
void mark_uniform_constants(const ValueFlow &flow, module::Kernel &kernel);

}  // namespace cutocl::passes
