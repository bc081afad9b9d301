// Runs the passes that take a lowered module to one that OpenCL C can express.
#pragma once

#include "passes/context.h"

namespace cutocl::driver {

/// Leaves a form for each of `ir::kTargets` in the module, unless the style is plain. Stops after
/// the first pass that reports an error.
void run_pipeline(ir::Module &module, passes::Context &context);

/// The same for a module that was read from a port's OpenCL C.
void run_pipeline_again(ir::Module &module, passes::Context &context);

}  // namespace cutocl::driver
