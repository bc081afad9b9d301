// Tells `cutocl check` of calls that the device could not carry out, even if the program never
// asks.
#pragma once

#include "base/error.h"

namespace cutocl::runtime {

/// Adds a line to the file that CUTOCL_FAILURE_LOG names, if any, unless the call would have failed
/// under CUDA too.
void log_failure(const char *call, const Error &error);

}  // namespace cutocl::runtime
