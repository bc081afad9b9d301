// Keeps NVIDIA's toolkit out of a build whose flags still point at it.
#pragma once

#include "tools/nvcc/request.h"
#include "tools/support/installation.h"

namespace cutocl::tools::nvcc {

/// Takes every toolkit's headers off the search path, CPATH included, and puts ours in their place.
void use_our_headers(Request &request, const Installation &installation);

/// Replaces NVIDIA's libraries, named by -l or by path, with ours. Returns a sentence on each that
/// we lack, which is left out: builds often name libraries that they never call.
std::vector<std::string> use_our_libraries(Request &request, const Installation &installation);

}  // namespace cutocl::tools::nvcc
