// Finds the kernels that need some threads to run while others wait, which OpenCL does not promise.
//
// Both passes set `needs_scheduler`. Where the output is to stand alone there will be no scheduler,
// so they warn, and set it only for a kernel that could never work without one.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::warp {

/// Finds the loops that wait for another thread, and the barriers that are named or span the grid.
/// Also sets `waits_for_blocks`.
void check_waits(ir::Module &module, Context &context);

/// Finds the meetings that flags cannot keep: those of threads on different paths, and those that
/// a goto or a case label still crosses.
void check_meetings(ir::Module &module, Context &context);

}  // namespace cutocl::passes::warp
