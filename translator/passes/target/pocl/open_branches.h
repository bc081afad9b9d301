// Keeps PoCL from putting a lone barrier ahead of a branch; macros.h says what harm that does.
#pragma once

#include "ir/target.h"
#include "passes/context.h"

namespace cutocl::passes::pocl {

/// PoCL adds a barrier where a path to other barriers splits off. If a branch may come first on
/// that path, it opens with a call of cutocl_open_branch. Runs after `converge`, so that all
/// threads take such a path together.
void open_branches(ir::Module &module, Context &context, const ir::Target &target);

}  // namespace cutocl::passes::pocl
