// Replaces the functions of NVIDIA's OpenCL library that are slower than CUDA's.
#pragma once

#include <string_view>

namespace cutocl::runtime {

/// The OpenCL C to put before this source; empty if it calls none of them.
std::string_view nvidia_math_for(std::string_view source);

}  // namespace cutocl::runtime
