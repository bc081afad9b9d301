// Lowers literals, keeping the author's spelling where OpenCL C reads it the same way.
#pragma once

#include "ir/ir.h"
#include "lower/ast.h"

namespace cutocl::lower {

/// Nothing if the expression is no literal. A string is one here only as an array's initialiser.
std::optional<ir::Expr> lower_literal(const clang::Expr &expr, const ir::TypeRef &type,
                                      const clang::ASTContext &context);

}  // namespace cutocl::lower
