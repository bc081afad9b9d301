// Lets a header choose its code by what else the kernel does; see cutocl/notes.h.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::warp {

/// Makes each Builtin::IsNoted a constant, removes the notes, and folds the
/// branches. A kernel with notes gets its own copy of each function that asks for one of them.
/// Without address spaces, more code may seem partial than is.
void answer_notes(ir::Module &module, Context &context);

}  // namespace cutocl::passes::warp
