// Turns each printf into a record in the log that the runtime formats.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Runs before address spaces are known. A call keeps its format and arguments, and goes to a
/// function for their types, such as `print_int_text`. Does nothing for a host that is not ours.
void log_printf(ir::Module &module, Context &context);

}  // namespace cutocl::passes
