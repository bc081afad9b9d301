// Gives an OpenCL kernel the arguments of a launch.
#pragma once

#include "base/errand.h"
#include "launch/preparation.h"

namespace cutocl::runtime {

/// Once an argument has been an SVM address, NVIDIA takes no buffer or null for it. A new kernel
/// object from the same program does.
bool needs_new_handle(const BuiltKernel &built, const std::vector<Binding> &bindings);

/// `values` holds the address of each parameter. Sets only what differs from the kernel's last
/// launch. With an errand, which may be null, the kernel must need no new handle.
void set_arguments(BuiltKernel &built, const Kernel &kernel, const DeviceContext &context,
                   const Allocator &allocator, const Preparation &prepared, void *const *values,
                   Errand *errand);

}  // namespace cutocl::runtime
