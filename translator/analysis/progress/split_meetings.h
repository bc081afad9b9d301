// Finds where threads take different paths, and mean to meet each other from there.
#pragma once

#include "analysis/meetings.h"

namespace cutocl::analysis {

using StmtTest = llvm::function_ref<bool(const ir::Stmt &)>;

/// The converged forms run one path after the other, and pair only the plain barriers that stand
/// directly in both arms of a branch. Returns a branch for which that will not do, or null. A
/// trusted statement is never that one.
const ir::Stmt *find_split_meeting(ir::Function &kernel, const Meetings &meetings,
                                   StmtTest is_trusted, StmtTest may_diverge);

}  // namespace cutocl::analysis
