// Prints the OpenCL C file that an outline describes. It decides nothing but the text's looks.
#pragma once

#include "emit/hooks.h"
#include "emit/outline.h"
#include "options.h"

namespace cutocl::emit {

/// The namer must have run. `comments` open the file.
std::string print_module(const Outline &outline, const ir::Comments &comments,
                         const CodeOptions &options, const Hooks &hooks = {});

}  // namespace cutocl::emit
