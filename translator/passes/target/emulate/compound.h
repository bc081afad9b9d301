// Opens a compound assignment, so that a pass can replace its operator.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes {

/// Turns each `a op= b` that is `wanted` into `a = a op b`, with explicit conversions.
void open_compound_assignments(ir::Module &module, ir::Function &function,
                               bool (*wanted)(const ir::Expr &));

/// The type in which a compound assignment with a real operand computes.
ir::TypeKind working_kind(const ir::Expr &assignment);

}  // namespace cutocl::passes
