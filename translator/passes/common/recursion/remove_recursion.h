// Turns recursion into loops, since OpenCL C has none.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Afterwards no calls that a kernel reaches form a cycle. A function keeps its signature. Tail
/// calls become jumps, and other calls within a cycle keep what their caller needs on a stack in
/// private memory, whose overflow is a fault.
void remove_recursion(ir::Module &module, Context &context);

}  // namespace cutocl::passes
