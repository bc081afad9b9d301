// A device pointer is a real address in OpenCL's shared virtual memory.
#pragma once

#include "memory/allocator.h"

namespace cutocl::runtime {

std::unique_ptr<Allocator> make_svm_allocator();

}  // namespace cutocl::runtime
