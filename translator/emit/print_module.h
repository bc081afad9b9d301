// Prints the OpenCL C file that an outline describes. Unless it is for a machine, the author's
// code comes first.
#pragma once

#include "emit/hooks.h"
#include "emit/outline.h"
#include "options.h"

namespace cutocl::emit {

/// The namer must have run. `comments` open the file. For a reader, the functions get their macros
/// back, and are then fit only for printing.
std::string print_module(Outline outline, const ir::Comments &comments, const CodeOptions &options,
                         const Hooks &hooks = {});

}  // namespace cutocl::emit
