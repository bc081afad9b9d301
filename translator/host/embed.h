// Writes texts as C++, so that an object file can carry its kernels.
#pragma once

#include "module/description.h"

#include <string>
#include <string_view>

namespace cutocl::host {

/// Any bytes, on one line.
std::string string_literal(std::string_view bytes);

/// Weak definitions of the two arrays that CUTOCL_MODULE declares.
std::string define_module(const std::string &name, std::string_view source,
                          std::string_view description);

/// For a module whose kernels launch others: has the program import cutoclExpectChildren.
std::string announce_children(const std::string &name, const module::Description &description);

}  // namespace cutocl::host
