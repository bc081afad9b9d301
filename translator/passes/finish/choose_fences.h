// Tells each barrier which memory it orders.
#pragma once

#include "ir/builtins.h"
#include "passes/context.h"

namespace cutocl::passes {

/// Gives a Builtin::Barrier without operands both fence flags: __syncthreads orders global
/// memory as well as shared, and a local fence alone would let a compiler move global accesses.
void choose_fences(ir::Module &module, Context &context);

}  // namespace cutocl::passes
