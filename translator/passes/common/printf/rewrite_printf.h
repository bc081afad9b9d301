// Rewrites each printf into calls that OpenCL C's printf understands.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Needs address spaces. Formats lose the modifiers that OpenCL lacks, each argument gets the type
/// of its conversion, and a float stays a float. A call stays one call, or a choice of calls,
/// unless it prints a string or has a width that is unknown until it runs: then it becomes a
/// function that prints in parts. A format that is no literal is an error.
void rewrite_printf(ir::Module &module, Context &context);

}  // namespace cutocl::passes
