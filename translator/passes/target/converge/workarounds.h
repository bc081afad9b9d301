// The choices that faults in OpenCL compilers force on code with barriers, each with its reason.
// Those that concern a whole kernel are in passes/pocl.
#pragma once

#include "analysis/meetings.h"
#include "analysis/uniformity/divergence.h"

namespace cutocl::passes::warp {

/// Whether threads part before a meeting, or after one on their way out of its branch.
bool parts_near_meetings(const ir::Function &function, const analysis::Divergence &facts,
                         const analysis::Meetings &meetings);

/// Whether all branches around the kernel's meetings get flags, even where its threads agree.
/// PoCL copies all that follows a barrier that may be skipped. Its compile time doubles with each,
/// and where the copies test flags it may send all threads the way of the first.
bool flattens_branches(ir::Function &kernel, const analysis::Uniformity &unflattened,
                       const analysis::Meetings &meetings);

/// Whether a branch or switch gets flags although its threads agree. PoCL 7 crashes on some
/// barriers in a switch.
bool must_flatten(const ir::Stmt &stmt, const ir::Function &function, bool kernel_flattens,
                  const analysis::Meetings &meetings);

/// Whether a loop gets flags although its threads agree, so that it is a `repeat_while_anyone`
/// like the one in it.
bool must_test_last(const ir::Stmt &loop, const analysis::Divergence &facts,
                    const analysis::Meetings &meetings);

/// A loop that runs `round` until no thread is `looping`. It tests last, at the price of an idle
/// round if no thread enters, because PoCL 3.1 miscompiles nested loops that test first.
ir::Stmt repeat_while_anyone(ir::Block round, ir::Variable &looping, analysis::Reach reach);

/// What follows a loop that all threads leave together, where flags are about. Without it LLVM
/// merges the loop's exit with the next test of a flag, and PoCL 7 then crashes.
ir::Stmt barrier_after_loop(analysis::Reach reach);

/// CUDA code often shuffles a variable that only the source lane has set. LLVM takes an
/// uninitialised argument as proof that the other lanes never get there.
void initialize_operands(ir::Function &function, const analysis::Meetings &meetings);

/// Lets PoCL ignore `#pragma unroll` on loops with warp operations, in a kernel that a template
/// library has grown to many functions. Other loops it builds faster unrolled.
void spare_unrolling(ir::Function &kernel, const analysis::Meetings &meetings);

}  // namespace cutocl::passes::warp
