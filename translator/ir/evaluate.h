// Computes constant expressions, real ones included.
#pragma once

#include "ir/ir.h"

namespace cutocl::ir {

/// The Integer or Real that an expression of literals and constants alone comes to.
std::optional<Expr> evaluated(const Expr &expr);

}  // namespace cutocl::ir
