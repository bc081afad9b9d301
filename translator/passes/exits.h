// Replaces jumps with a flag that keeps the statements after them from running.
#pragma once

#include "analysis/syntax.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutocl::passes {

/// Copies `statements`, with what `replace` gives in the place of each of `exits`. Those
/// replacements must clear `running`.
ir::Block replace_exits(analysis::Statements statements, const std::vector<const ir::Stmt *> &exits,
                        ir::Variable &running,
                        llvm::function_ref<ir::Block(const ir::Stmt &)> replace);

}  // namespace cutocl::passes
