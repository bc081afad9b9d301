// Makes the barriers and warp operations that passes add, and the masks that they take.
#pragma once

#include "ir/ir.h"

namespace cutocl::ir {

Expr all_lanes();
/// Whether the mask leaves out no lane that reaches the operation.
bool names_all_present(const Expr &mask);
/// The mask of the lanes of this warp for which `condition` holds.
Expr lanes_where(Expr condition);
/// Whether `condition` holds for a thread of the block; without `whole_block`, a device may
/// answer for each warp apart.
Expr anyone(Expr condition, bool whole_block);
Expr block_barrier();
/// A __syncwarp() of the lanes that are there.
Stmt sync_present_lanes();

}  // namespace cutocl::ir
