// Finds the loops that do nothing but wait for another thread.
#pragma once

#include "analysis/meetings.h"
#include "passes/context.h"

namespace cutocl::passes::warp {

/// A wait that cannot end on some device is an error; one that may not, a warning.
void check_waits(ir::Function &kernel, const analysis::Meetings &meetings, const Context &context);

}  // namespace cutocl::passes::warp
