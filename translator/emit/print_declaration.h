// Prints the declarations of variables, fields and functions.
#pragma once

#include "ir/ir.h"

namespace cutocl::emit {

/// With an empty name, the type as a cast has it.
std::string print_declaration(const ir::TypeRef &type, const std::string &name);
/// The variable with its address space and alignment.
std::string print_declaration(const ir::Variable &variable);
std::string aligned_attribute(std::uint64_t alignment);

}  // namespace cutocl::emit
