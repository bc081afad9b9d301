// Keeps large functions out of line in a kernel that would otherwise take a driver's compiler many
// seconds. A variant, which is built in the background, inlines them again.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Chooses only functions that compute with integers alone, so that no rounding can change.
void limit_inlining(ir::Module &module, Context &context);

}  // namespace cutocl::passes
