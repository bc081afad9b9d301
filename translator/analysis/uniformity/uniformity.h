// Works out where all threads of a block take the same path, and where they may not.
//
// Code is *partial* if only some threads may be meant to run it. The analysis assumes what the
// convergence pass then arranges: the other threads come along to each meeting, and also carry out
// every harmless assignment that they cannot observe later. So a loop with fixed bounds stays
// uniform even under a divergent branch.
#pragma once

#include "analysis/meetings.h"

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

/// No goto may cross a meeting.
Uniformity analyze_uniformity(const ir::Module &module, const Meetings &meetings);

}  // namespace cutocl::analysis
