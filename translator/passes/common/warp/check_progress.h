// Reports code that needs some threads to run while others wait, which OpenCL does not promise.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::warp {

/// Finds loops that wait for another thread, and branches whose arms wait for each other.
void check_progress(ir::Module &module, Context &context);

}  // namespace cutocl::passes::warp
