// Refuses the code around barriers that is nested too deeply to be worked through in good time.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::warp {

/// In kernels with meetings, limits how deeply loops nest, and how many branches and loops stand
/// around one meeting. The other passes' work grows with the square of either.
void check_depth(ir::Module &module, Context &context);

}  // namespace cutocl::passes::warp
