// Gives the warp operations what their functions in runtime/device need.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Adds the scratch memory as a last argument where it is used, and asks for sub-groups of 32 in
/// the kernels that have warp operations. Initialises the variables that these operations read.
void supply_operations(ir::Module &module, Context &context);

}  // namespace cutocl::passes
