// Removes the code that can never run, as templates and macros leave it.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Folds each if, ?:, && and || whose condition is made of literals, unwraps `do {} while (0)` and
/// needless blocks, and drops what follows a jump. A condition that names a constant stays, since
/// the reader may change its #define. A system header's function that only returns true or false
/// counts as that literal. Later passes then refuse nothing that is dead.
void fold_branches(ir::Module &module, Context &context);

}  // namespace cutocl::passes
