// Makes a failed assert or a trap end its thread, which OpenCL C can do only by returning.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Needs address spaces. A return follows each call that records a fault. Where that is in a
/// helper, the flag `has_failed` makes each caller return in turn, before it uses the result.
/// Threads that might depend on a failed one leave too: they look at the fault record after they
/// have met others, and in each round of a loop that may be a wait.
void end_failed_threads(ir::Module &module, Context &context);

}  // namespace cutocl::passes
