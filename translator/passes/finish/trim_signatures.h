// Takes out of functions' signatures what only C++ needed there.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Drops unused parameters of empty classes, such as a functor's `self` or a tag, and a result that
/// merely hands back the first parameter, as `+=` does, if no caller takes it. Kernels keep theirs.
void trim_signatures(ir::Module &module, Context &context);

}  // namespace cutocl::passes
