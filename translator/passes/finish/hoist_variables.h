// Gives each kernel the variables that it reaches, since OpenCL C 1.2 has no mutable globals.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Declares shared variables at the top of each kernel, and appends an argument for each buffer,
/// for dynamic shared memory and for the warps' scratch memory. Other functions get pointers to
/// what they need. Afterwards bodies use only private variables, declared shared ones and tables in
/// constant memory, and each kernel's `interface.arguments` describes the appended arguments.
void hoist_variables(ir::Module &module, Context &context);

}  // namespace cutocl::passes
