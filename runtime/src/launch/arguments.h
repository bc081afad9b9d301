// Gives an OpenCL kernel the arguments of a launch.
#pragma once

#include "launch/preparation.h"
#include "queue/errand.h"

namespace cutocl::runtime {

/// `values` holds the address of each parameter. Sets only what differs from the kernel's last
/// launch. With an errand, which may be null, no argument may be an SVM address.
void set_arguments(BuiltKernel &built, const Kernel &kernel, const DeviceContext &context,
                   const Allocator &allocator, const Preparation &prepared, void *const *values,
                   Errand *errand);

}  // namespace cutocl::runtime
