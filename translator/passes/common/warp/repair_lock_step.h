// Adds the barriers that code can do without only while a warp's threads run in lock-step.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::warp {

/// Orders the accesses to shared memory that `find_hazards` reports, and warns of each variable.
/// The new barrier spans the block where all threads reach it, and a warp elsewhere.
void repair_lock_step(ir::Module &module, Context &context);

}  // namespace cutocl::passes::warp
