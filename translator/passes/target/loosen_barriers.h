// Lets the lanes of a warp meet from both arms of a branch, on a device that runs them apart.
#pragma once

#include "ir/target.h"
#include "passes/context.h"

namespace cutocl::passes {

/// OpenCL's barrier is the one on NVIDIA that a warp's lanes must reach together, and that of a
/// `thread_block` is not. Where a branch may part a warp, and barriers stand in both its arms, they
/// become the kind that counts each lane.
void loosen_barriers(ir::Module &module, Context &context, const ir::Target &target);

}  // namespace cutocl::passes
