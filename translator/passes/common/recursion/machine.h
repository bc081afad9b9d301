// Makes one loop of a cycle's functions, each round of which starts or resumes one of them.
#pragma once

#include "analysis/escapes.h"

namespace cutocl::passes::recursion {

/// Needs isolated calls. Returns a function that does what `entry` does, and calls none of the
/// cycle. It jumps only forwards and enters a loop only by its head, since OpenCL need not take
/// irreducible control flow.
ir::Function make_machine(ir::Module &module, const ir::Function &entry, const ir::Cycle &cycle,
                          analysis::Escapes &escapes);

}  // namespace cutocl::passes::recursion
