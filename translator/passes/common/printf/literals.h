// Brings string literals to the printf calls that they reach, since OpenCL C wants them there.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes::printing {

bool is_printf(const ir::Expr &expr);
/// Takes off the conversions that C makes on a variadic argument, and those between pointers.
ir::Expr unpromoted(ir::Expr argument);
/// The text that the pointer is known to point to.
std::optional<std::string> literal_text(const ir::Expr &pointer);
/// A pointer to a new literal.
ir::Expr string_literal(std::string text);

/// Where printf is given a local or a parameter that never changes and holds a literal, puts the
/// literal there. A function is copied for each set of literals with which it is called.
void propagate_literals(ir::Module &module);

}  // namespace cutocl::passes::printing
