// Keeps gotos away from the places where threads meet.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::warp {

/// Turns the gotos that jump over a barrier or warp operation into branches and loops.
/// Leaves those that lead into a nested statement, and all in a function with very many labels.
void structure_gotos(ir::Module &module, Context &context);

}  // namespace cutocl::passes::warp
