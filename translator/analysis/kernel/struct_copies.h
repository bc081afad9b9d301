// Finds the copies of structs that some versions of Mesa get wrong as they unroll a loop.
#pragma once

#include "ir/ir.h"

namespace cutocl::analysis {

/// Whether a loop, in the kernel or in what it calls, assigns a literal or one of its function's
/// struct variables to another. A result of a call, or a copy through a pointer, comes out right.
bool reassigns_structs_in_loops(ir::Function &kernel);

}  // namespace cutocl::analysis
