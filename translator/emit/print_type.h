// Prints types and declarations in C's inside-out syntax.
#pragma once

#include "ir/ir.h"

namespace cutocl::emit {

/// Declares `name`, an object that lives in `space`. With an empty name, the type as a cast has it.
std::string print_declaration(const ir::TypeRef &type, const std::string &name,
                              ir::Space space = ir::Space::Private);
/// The variable with its address space and alignment.
std::string print_declaration(const ir::Variable &variable);
std::string aligned_attribute(std::uint64_t alignment);

}  // namespace cutocl::emit
