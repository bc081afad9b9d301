// Makes shifts by the operand's width or more behave as on NVIDIA's hardware.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// NVIDIA takes the count as 32 unsigned bits and clamps it, where OpenCL C masks it. A shift,
/// compound or not, becomes a call of a helper unless its count is provably below the width.
void clamp_shifts(ir::Module &module, Context &context);

}  // namespace cutocl::passes
