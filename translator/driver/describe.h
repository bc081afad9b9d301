// Tells the runtime about a module's kernels and variables.
#pragma once

#include "ir/ir.h"
#include "module/description.h"
#include "options.h"

namespace cutocl::driver {

/// Call it after naming. Kernels are in the order of `ir::kernels`. Each has one form, with the
/// needs that all forms share. What only the outline shows is left for the caller.
module::Description describe(const ir::Module &module, const CodeOptions &options);

}  // namespace cutocl::driver
