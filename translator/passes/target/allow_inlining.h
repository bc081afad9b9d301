// Takes `noinline` off the functions that an OpenCL compiler for CPUs must inline.
#pragma once

#include "ir/target.h"
#include "passes/context.h"

namespace cutocl::passes {

/// PoCL gives a function its thread's ids by inlining it. One that it may not inline reads them
/// from variables that all running blocks share, and is wrong now and then. So only a function that
/// knows nothing of its thread, itself or through its calls, keeps the hint.
void allow_inlining(ir::Module &module, Context &context, const ir::Target &target);

}  // namespace cutocl::passes
