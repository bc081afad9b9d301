// Gives float division the meaning that --use_fast_math gives it.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// With `approximate_division` set, a division of floats becomes that of __fdividef, which does not
/// scale its operands. One whose target has a side effect keeps the slower, more exact operator.
void approximate_divisions(ir::Module &module, Context &context);

}  // namespace cutocl::passes
