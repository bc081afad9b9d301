// Gives an OpenCL kernel the arguments of a launch.
#pragma once

#include "launch/preparation.h"

namespace cutocl::runtime {

/// `values` holds the address of each parameter. Sets only what differs from the kernel's last
/// launch.
void set_arguments(BuiltKernel &built, const Kernel &kernel, const DeviceContext &context,
                   const Allocator &allocator, const Preparation &prepared, void *const *values);

}  // namespace cutocl::runtime
