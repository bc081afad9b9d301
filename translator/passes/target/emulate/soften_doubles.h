// Computes doubles in software, for the devices that have none.
#pragma once

#include "ir/ir.h"
#include "options.h"

namespace cutocl::passes {

// All three need lock_atomics to have run.

/// False if the kernel hands a double to a built-in that has no software, such as OpenCL's printf.
bool can_soften(ir::Function &kernel);

/// Makes every double in the finished module a ulong with the same bits, so that no layout changes,
/// and every operation on one a call of runtime/device/soft.
void soften_doubles(ir::Module &module, const CodeOptions &options);

/// Whether the softened kernel computes with its doubles, rather than only moving them.
bool computes_in_software(ir::Function &kernel);

}  // namespace cutocl::passes
