// Takes out the anonymous unions that only give one field several names, as glm's x, r and s.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Such a field gets the union's first name, so that `dir.inner_2.g` reads `dir.y`.
void collapse_unions(ir::Module &module, Context &context);

}  // namespace cutocl::passes
