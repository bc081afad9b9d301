// Makes numbers of the vector variables in a flattened kernel.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes::derived {

/// LLVM does not vectorise a loop that has vectors already. This gives each lane a variable of its
/// own, unless the vector's address is taken or it is changed as a whole within an expression.
void split_vectors(ir::Module &module, ir::Block &flat);

}  // namespace cutocl::passes::derived
