// Protects the kernels that hold a value from memory while that memory may change.
#pragma once

#include "ir/target.h"
#include "passes/context.h"

namespace cutocl::passes::pocl {

/// PoCL 7 may read memory again at each use of a value, if a barrier or a loop lies between, or if
/// the variable started without a value. A kernel where that could be seen opens with a call of
/// cutocl_keep_loaded_values.
void keep_loaded_values(ir::Module &module, Context &context, const ir::Target &target);

}  // namespace cutocl::passes::pocl
