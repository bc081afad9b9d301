// Decides which statements count as divergent although all threads agree, for a target that
// miscompiles them otherwise.
#pragma once

#include "analysis/meetings.h"
#include "analysis/uniformity/divergence.h"
#include "ir/target.h"

namespace cutocl::analysis {

/// Whether threads part before a meeting, or after one on their way out of its branch.
bool parts_near_meetings(const ir::Function &function, const Divergence &facts,
                         const Meetings &meetings);

/// For `Target::flatten_branches`: whether all branches around the kernel's meetings get flags.
/// PoCL copies all that follows a barrier that may be skipped. Its compile time doubles with each,
/// and where the copies test flags it may send all threads the way of the first.
bool flattens_branches(ir::Function &kernel, const Uniformity &unflattened,
                       const Meetings &meetings);

/// Whether a branch or switch gets flags. `Target::flatten_switches` is for PoCL 7, which crashes
/// on some barriers in a switch.
bool must_flatten(const ir::Stmt &stmt, const ir::Function &function, bool kernel_flattens,
                  const Meetings &meetings, const ir::Target &target);

/// For `Target::flatten_outer_loops`: whether a loop holds a divergent one with meetings. It must
/// then test last like that one, because PoCL 3.1 miscompiles such nests that test first.
bool must_test_last(const ir::Stmt &loop, const Divergence &facts, const Meetings &meetings);

}  // namespace cutocl::analysis
