// Finds pairs of accesses to watched memory that are ordered by nothing but lock-step execution.
#pragma once

#include "analysis/rehearsal/rehearsal.h"

#include <llvm/ADT/MapVector.h>

namespace cutocl::analysis {

/// Two threads use the same address with no meeting in between.
struct Hazard {
  Access first;
  Access second;
  bool is_certain = true;  // else the addresses are unknown, but the author made them volatile
};

/// A meeting that a statement needs.
struct Cure {
  bool before = false;
  bool within = false;  // between an assignment's two sides, or at the end of a loop's body
  bool whole_block = false;
  bool orders_writes = false;  // before it, and for a warp only, so that it cures nothing else
  const ir::Variable *variable = nullptr;
};

using Cures = llvm::DenseMap<const ir::Stmt *, Cure>;

/// Returns one hazard for each variable that has any, and adds the cures for all of them.
///
/// The size of the block is unknown, and code may be right for the one size it is launched with.
/// So only a hazard between the very first threads, or a volatile one, counts as evidence; but
/// once a variable is suspect, each hazard on it is cured. Two writes to one place are no
/// evidence, as they often write the same; those of one warp are put in order all the same.
std::vector<Hazard> find_hazards(ir::Function &kernel, const Meetings &meetings, Cures &cures);

}  // namespace cutocl::analysis
