// Prints expressions, with no more casts and parentheses than meaning and -Wall ask for.
// All results hold the marks of layout.h.
#pragma once

#include "ir/ir.h"

namespace cutocl::emit {

/// Where C converts nothing, or the value is dropped.
std::string print_value(const ir::Expr &expr);
/// Where C converts to the expression's type, as in a return statement.
std::string print_converted(const ir::Expr &expr);
std::string print_condition(const ir::Expr &expr);
/// What follows the name in a declaration, from " =" on.
std::string print_initializer(const ir::Expr &expr);
/// The body of a macro, which may then stand anywhere.
std::string print_operand(const ir::Expr &expr);

/// The items with commas and breaks between them.
std::string comma_list(const std::vector<std::string> &items);

}  // namespace cutocl::emit
