// Keeps NVIDIA's compiler from running for ever on the loops that stand for recursion.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Makes volatile each private pointer that a function with a stack reloads from memory. Up to
/// driver 580, the search for such a pointer's address space may never settle while it is in a
/// register.
void pin_restored_pointers(ir::Module &module, Context &context);

}  // namespace cutocl::passes
