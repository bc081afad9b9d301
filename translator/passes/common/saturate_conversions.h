// Makes conversions from real numbers to integers behave as on NVIDIA's hardware.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// C leaves a value out of range undefined. NVIDIA saturates to 32 or 64 bits and then truncates to
/// any narrower type. NaN gives 0 from float to 32 bits, and otherwise the top bit alone. A
/// constant in range keeps its cast, so that it stays a constant expression.
void saturate_conversions(ir::Module &module, Context &context);

}  // namespace cutocl::passes
