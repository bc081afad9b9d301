// Finds where threads take different paths, and mean to meet each other from there.
#pragma once

#include "analysis/meetings.h"

namespace cutocl::analysis {

/// The converged forms run one path after the other, and pair only the plain barriers that stand
/// directly in both arms of a branch. Returns a branch for which that will not do, or null.
const ir::Stmt *find_split_meeting(ir::Function &kernel, const Meetings &meetings,
                                   llvm::function_ref<bool(const ir::Stmt &)> may_diverge);

}  // namespace cutocl::analysis
