// Hands a kernel's variables down to the functions that use them.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes {

/// Makes parameters of the `given` variables in each function that needs them, but the kernels.
void pass_along(ir::Module &module, const std::vector<ir::Function *> &kernels,
                const std::vector<ir::Variable *> &given);

}  // namespace cutocl::passes
