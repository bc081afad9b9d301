// The runtime's replacements for built-in functions that Mesa gets wrong.
#pragma once

#include <string>
#include <string_view>

#include "device/quirks.h"

namespace cutocl::runtime {

/// What must stand before the source on a driver with these faults; empty if it calls none of them.
std::string mesa_builtins_for(const Quirks &quirks, std::string_view source);

}  // namespace cutocl::runtime
