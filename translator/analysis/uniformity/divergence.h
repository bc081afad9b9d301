// What the analysis of uniformity finds: where the threads of a block may take different paths.
#pragma once

#include "ir/ir.h"

#include <llvm/ADT/DenseSet.h>

#include <map>

namespace cutocl::analysis {

/// What holds for one function over all its calls of one kind.
struct Divergence {
  /// The branches, loops, switches and jumps at which threads may part.
  llvm::DenseSet<const ir::Stmt *> divergent;
  llvm::DenseSet<const ir::Stmt *> partial;
  /// In partial code, the initialisers and the `comma_parts` of statements and loop steps that
  /// the other threads skip.
  llvm::DenseSet<const ir::Expr *> skipped;
  llvm::DenseSet<const ir::Expr *> partial_calls;
};

/// A function, and whether the calls are partial.
using Instance = std::pair<const ir::Function *, bool>;

/// Has an entry for each instance that kernels with meetings reach, but for the partial ones in
/// which no threads meet.
using Uniformity = std::map<Instance, Divergence>;

}  // namespace cutocl::analysis
