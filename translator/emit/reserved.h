// The names that OpenCL C and its implementations have taken.
#pragma once

#include <string_view>

namespace cutocl::emit {

/// A keyword, type or predefined macro: nothing may have this name.
bool is_reserved_word(std::string_view name);
/// Whether the name is of a family of macros that differs between implementations, such as CLK_*.
bool has_reserved_prefix(std::string_view name);
/// A built-in function. A field may have its name, and so may a local that hides no use of it.
bool is_builtin_function(std::string_view name);

}  // namespace cutocl::emit
