// Lets a kernel take offsets into its buffers without showing them in its signature.
#pragma once

#include "ir/ir.h"

namespace cutocl::emit {

/// Whether it is a kernel with pointers that another may call. OpenCL leaves open what becomes of
/// the __local variables of such a kernel, and PoCL shares them between work-groups.
bool can_be_wrapped(const ir::Function &function);

/// What a macro calls the kernel while its wrapper has its name.
std::string wrapped_name(const ir::Function &kernel);

/// A kernel with the same name and parameters, which only calls it.
ir::Function wrapper_of(const ir::Function &kernel);

}  // namespace cutocl::emit
