// Clears away what would make the output read badly or draw a compiler's warning.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Drops locals that nothing reads, labels that nothing targets, statements without effect and
/// final returns, and moves a temporary's value to its only use where the order of evaluation
/// allows. The author's own variables are never merged into their uses.
void tidy(ir::Module &module, Context &context);

}  // namespace cutocl::passes
