// Shortens chains of conversions between integers.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Drops the inner of two casts where the outer alone gives the same value.
void drop_casts(ir::Module &module, Context &context);

}  // namespace cutocl::passes
