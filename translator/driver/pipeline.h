// Runs the passes that take a lowered module to one that OpenCL C can express.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Stops after the first pass that reports an error.
void run_pipeline(ir::Module &module, Context &context);

}  // namespace cutocl::passes
