// Replaces the functions of NVIDIA's OpenCL library that are slower than CUDA's.
#pragma once

#include <string>
#include <string_view>

namespace cutocl::runtime {

/// The OpenCL C to put before a source with these build options; empty if it needs none.
std::string nvidia_math_for(std::string_view source, std::string_view options);

/// Changes with the replacements, so that no program in the cache has older ones than a new
/// variant.
std::string nvidia_math_version();

}  // namespace cutocl::runtime
