// Makes one list of statements of a kernel, in which every meeting stands at the top level.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes::derived {

/// The calls, loops and branches that hold meetings become labels and gotos; all else stays whole.
/// Each meeting is then a statement or a variable's initialiser. Nothing returns: the list ends in
/// a label instead.
ir::Block flatten(ir::Module &module, const ir::Function &kernel);

/// The meeting of a statement in such a list, or null.
const ir::Expr *meeting_of(const ir::Stmt &stmt);

}  // namespace cutocl::passes::derived
