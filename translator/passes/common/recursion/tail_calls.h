// Makes a loop of a function that ends by calling itself.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes::recursion {

/// Needs marked tail calls, and returns whether it has replaced any. A call counts too if only an
/// integer sum, product or bitwise operation follows it.
bool loop_tail_calls(ir::Module &module, ir::Function &function);

}  // namespace cutocl::passes::recursion
