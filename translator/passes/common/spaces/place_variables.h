// Decides in which address space each of the module's variables lives.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Sets `space` on every variable that is not private. Small tables and __constant__ variables go
/// to constant memory as far as every OpenCL 1.2 device has room, and the others to global memory.
void place_variables(ir::Module &module, Context &context);

}  // namespace cutocl::passes
