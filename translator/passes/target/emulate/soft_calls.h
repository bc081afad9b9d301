// Which function of runtime/device/soft does each operation on doubles.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes {

// These two take a node that has a double as its result or an operand.
bool has_software(const ir::Expr &expr);
/// Replaces the node, unless it only moves bits.
void call_software(ir::Expr &expr);

bool is_software_call(const ir::Expr &expr);

}  // namespace cutocl::passes
