// Turns inline PTX into IR, so that it runs on every device.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// A function's asm statements are translated all or none, since they may share registers. Those
/// that stay get a warning, and the kernels that reach them run only on NVIDIA's devices. The carry
/// flag becomes a local, handed down by address if one function reads what another has set.
void lower_ptx(ir::Module &module, Context &context);

}  // namespace cutocl::passes
