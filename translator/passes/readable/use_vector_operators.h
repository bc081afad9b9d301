// Replaces the operators that programs define for float4 and its kin by OpenCL's own.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Only where the function does the same to each lane as OpenCL's operator. The other passes know
/// no arithmetic on vectors, so none may follow.
void use_vector_operators(ir::Module &module, Context &context);

}  // namespace cutocl::passes
