// Moves variables into the fields of a struct, or to other places.
#pragma once

#include "ir/ir.h"

#include <llvm/ADT/DenseMap.h>

namespace cutocl::passes {

/// A type that can be assigned, and that holds the variable with its alignment.
ir::TypeRef holder_type(ir::Module &module, const ir::Variable &variable);
/// A struct with a holder for each variable, in their order.
ir::TypeRef struct_of(ir::Module &module, std::string name,
                      const std::vector<ir::Variable *> &variables);

/// An lvalue of its `holder_type` for each variable.
using Homes = llvm::DenseMap<const ir::Variable *, ir::Expr>;
/// Makes each use of a variable one of its home, and its declaration an assignment.
void relocate(ir::Block &block, const Homes &homes);

}  // namespace cutocl::passes
