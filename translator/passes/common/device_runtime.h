#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Gives each thread its own last error for the runtime's calls, which lowering leaves in one
/// device variable. Warns if no description will tell a host that it must run the launches.
void adapt_device_runtime(ir::Module &module, Context &context);

}  // namespace cutocl::passes
