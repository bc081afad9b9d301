// Describes a changed header of a library by how it differs, so that a port need not hold a copy.
#pragma once

#include <string>
#include <vector>

namespace cutocl::host {

/// A CMake script for cutocl_patch_headers, which makes `text` from the files at these absolute
/// paths and what they lack. Carriage returns at the ends of lines are lost.
std::string make_patch(std::string_view text, const std::vector<std::string> &paths);

}  // namespace cutocl::host
