// Prints types in C's inside-out syntax.
#pragma once

#include "ir/ir.h"

namespace cutocl::emit {

/// Expressions hold types, and a type holds an expression where it keeps an array's written bound.
using BoundPrinter = std::string (*)(const ir::Expr &);

/// Declares `name`, an object that lives in `space`. With an empty name, the type as a cast has it.
std::string print_type(const ir::TypeRef &type, const std::string &name, ir::Space space,
                       BoundPrinter print_bound);

}  // namespace cutocl::emit
