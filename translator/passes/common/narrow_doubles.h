// Keeps doubles out of float code, since many devices have none.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Computes in float what gives the same bits so: a comparison of floats and constants, and one
/// + - * / or square root of floats whose result is rounded to float. nvcc narrows alike before it
/// contracts, so the new operation may become part of a fused multiply-add.
void narrow_doubles(ir::Module &module, Context &context);

}  // namespace cutocl::passes
