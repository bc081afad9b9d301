// The texts of the runtime's own module.
#pragma once

#include <string>
#include <string_view>

namespace cutocl::runtime {

/// Each takes where to write, where to read or what to write, and a count.
inline constexpr std::string_view kCopyKernel = "copy_words", kFillKernel = "fill_words";

std::string_view own_source();
std::string own_description();

}  // namespace cutocl::runtime
