// Lets blocks see each other's volatile accesses, as they do in CUDA.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Puts Builtin::Refresh before each statement that polls global memory, at the start of each round
/// of a loop whose head does, and after each volatile store there. OpenCL promises nothing between
/// blocks; runtime/device/fences.cl says which drivers make use of that.
void refresh_volatiles(ir::Module &module, Context &context);

}  // namespace cutocl::passes
