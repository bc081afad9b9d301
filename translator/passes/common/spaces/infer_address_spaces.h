// Gives every pointer its address space.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Needs placed variables. Copies a function or record once for each combination of spaces in use,
/// makes a pointer that has no one space generic, fills "{space}" in the names of built-ins, and
/// records on each kernel whether it follows stored pointers. Where a kernel can tell, a pointer's
/// integer becomes the one that CUDA would give it. A variable in constant memory moves to global
/// memory if its address is stored there, written through, or seen as such an integer.
void infer_address_spaces(ir::Module &module, Context &context);

}  // namespace cutocl::passes
