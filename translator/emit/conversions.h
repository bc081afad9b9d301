// Knows which of the IR's implicit casts C performs by itself, so that they need not be printed.
// Passes move expressions about, so a cast's `is_implicit` alone does not settle that.
#pragma once

#include "ir/ir.h"

#include <utility>

namespace cutocl::emit {

/// The expression under its implicit cast, for a place where C converts to the cast's type.
/// A cast stays if it changes a constant's value, since compilers warn of that.
const ir::Expr &without_conversion(const ir::Expr &expr);
/// The expression under any casts that are C's integer promotion, or implicitly add qualifiers.
const ir::Expr &without_promotion(const ir::Expr &expr);
/// Two operands that C brings to a common type, without the casts that just do the same.
std::pair<const ir::Expr &, const ir::Expr &> without_balancing(const ir::Expr &left,
                                                                const ir::Expr &right);
/// Whether the type is an integer that C promotes to int.
bool is_narrow(const ir::TypeRef &type);

}  // namespace cutocl::emit
