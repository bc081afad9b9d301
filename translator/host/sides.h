// Source that tests __CUDA_ARCH__ is two programs, and the host side must then be parsed too.
#pragma once

#include "frontend/parse.h"

namespace cutocl::host {

/// Whether the host compiler may see declarations that `device` lacks, or sees otherwise.
bool sides_may_differ(const frontend::ParsedUnit &device);

/// Reports the calls of __device__ functions in host code. `unit` must be as the host sees it.
void check_host_calls(const frontend::ParsedUnit &unit, Diagnostics &diagnostics);

/// Reports the kernels and variables whose bytes the two sides would read differently.
void check_sides_agree(const frontend::ParsedUnit &device, const frontend::ParsedUnit &host,
                       Diagnostics &diagnostics);

}  // namespace cutocl::host
