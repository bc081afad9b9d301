// Finds the accesses of a kernel with a table that need no search: those through its own arguments.
#pragma once

#include "ir/rewriting.h"

#include <llvm/ADT/DenseMap.h>

namespace cutocl::passes::derived {

/// For each argument, a variable with the host's address that nothing changes, and the parameter
/// with the device's.
using Buffers = llvm::DenseMap<const ir::Variable *, ir::Variable *>;

/// A pointer that comes from the arguments, and only ever serves to reach memory, can hold the
/// device's address from the start. This makes it so, and returns the pointer operands that have
/// such addresses. `functions` are the kernel and all that it calls.
llvm::DenseSet<const ir::Expr *> use_buffers(const std::vector<ir::Function *> &functions,
                                             const Buffers &buffers);

bool is_global_pointer(const ir::TypeRef &type);

/// Visits each pointer through which the tree reaches global memory, inner ones first. It is an
/// operand of the node that comes with it, which `visit` may change.
void for_each_access(ir::Expr &tree, llvm::function_ref<void(ir::Expr &, ir::Expr &)> visit);

}  // namespace cutocl::passes::derived
