// Turns the usual five-step shuffle reduction into one warp operation.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::warp {

/// Replaces `v = op(v, shuffle(v, offset))` over halving offsets, as a loop or written out, where
/// op is a sum, minimum or maximum. Every lane gets the same bits as before, and a device without
/// shuffles needs one exchange through local memory instead of five.
void fuse_reductions(ir::Module &module, Context &context);

}  // namespace cutocl::passes::warp
