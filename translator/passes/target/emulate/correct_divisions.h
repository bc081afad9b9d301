// Gives float division and square root CUDA's rounding on the devices that lack it.
#pragma once

#include "ir/ir.h"
#include "options.h"

namespace cutocl::passes {

/// Whether the kernel has such an operation, and the options ask that it be precise.
bool needs_rounded_division(ir::Function &kernel, const CodeOptions &options);

/// Makes each a call that corrects the device's result where CUTOCL_ROUGH_DIVISION is defined.
void correct_divisions(ir::Module &module, const CodeOptions &options);

}  // namespace cutocl::passes
