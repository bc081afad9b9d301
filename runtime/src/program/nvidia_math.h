// Replaces the functions of NVIDIA's OpenCL library that are slower than CUDA's.
#pragma once

#include <string>

#include "module/description.h"

namespace cutocl::runtime {

/// The OpenCL C to put before the module's source; empty if it needs none. An edited source may
/// call anything, and gets them all.
std::string nvidia_math_for(const module::Description &module, bool is_unedited);

}  // namespace cutocl::runtime
