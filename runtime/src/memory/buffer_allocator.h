// A device pointer is an address in a reserved range, which a launch turns into a buffer and an
// offset. It works on every device.
#pragma once

#include "memory/allocator.h"

namespace cutocl::runtime {

std::unique_ptr<Allocator> make_buffer_allocator();

}  // namespace cutocl::runtime
