// All the OpenCL C of a module as one compressed text. The instances of a template differ in a few
// numbers, so a library of them would otherwise be hundreds of megabytes, read at every start.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cutocl::module {

/// The texts must hold no zero byte.
std::string pack(const std::vector<std::string> &texts);

bool is_packed(std::string_view text);

/// Throws a FormatError unless `packed` is whole and holds `count` texts.
std::vector<std::string> unpack(std::string_view packed, size_t count);

}  // namespace cutocl::module
