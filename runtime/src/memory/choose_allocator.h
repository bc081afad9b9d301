// Chooses among the allocators.
#pragma once

#include "memory/allocator.h"

namespace cutocl::runtime {

/// The one that CUTOCL_MEMORY names, or else the best for the device and the kernels.
std::unique_ptr<Allocator> choose_allocator(const Device &device, bool wants_real_addresses);

}  // namespace cutocl::runtime
