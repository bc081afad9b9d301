// Carries out an nvcc command line: translates, then calls the host's compiler and linker.
#pragma once

#include "driver/translate.h"
#include "tools/nvcc/request.h"

namespace cutocl::tools::nvcc {

/// Returns the exit status; with Goal::Run, that of the program.
int drive(Request request);

/// Prints the diagnostics that the request asks for. Returns whether the work may go on.
bool print_diagnostics(const Diagnostics &diagnostics, const Request &request);

}  // namespace cutocl::tools::nvcc
