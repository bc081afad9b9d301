// Runs the passes that take a lowered module to one that OpenCL C can express.
#pragma once

#include "passes/context.h"

namespace cutocl::driver {

/// Leaves a form for each of `ir::kTargets` in the module. Stops after the first pass that reports
/// an error.
void run_pipeline(ir::Module &module, passes::Context &context);

}  // namespace cutocl::driver
