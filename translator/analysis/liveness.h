// Finds the private variables whose values a function may still need.
#pragma once

#include "ir/rewriting.h"

#include <llvm/ADT/DenseMap.h>

namespace cutocl::analysis {

using LiveVariables = llvm::DenseMap<const ir::Stmt *, ir::VariableSet>;

/// For each `wanted` statement, the variables that may be named after it before they are declared
/// or assigned as a whole. What is reached only through a pointer does not count.
LiveVariables live_after(const ir::Block &body, llvm::function_ref<bool(const ir::Stmt &)> wanted);

}  // namespace cutocl::analysis
