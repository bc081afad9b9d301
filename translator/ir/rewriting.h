// Queries and edits that several passes share.
#pragma once

#include "ir/ir.h"

#include <unordered_set>

namespace cutocl::passes {

using VariableSet = std::unordered_set<const ir::Variable *>;

/// The variables that the block assigns, or whose address it takes.
VariableSet changed_variables(const ir::Block &block);
/// Whether the statement is or holds a place to which control can jump from outside it.
bool has_entry(const ir::Stmt &stmt);
/// The functions that the kernels reach, each before those that it calls.
std::vector<ir::Function *> callers_first(const ir::Module &module);

/// The object that the expression is a field, lane or element of, or else the expression itself.
const ir::Expr &whole_of(const ir::Expr &expr);

/// Replaces a node by one of its own operands.
void replace_with_operand(ir::Expr &expr, size_t operand);
/// Puts `replacement`, which may be empty, at the end of `block` with the comments of `original`.
void append_in_place_of(const ir::Stmt &original, ir::Block replacement, ir::Block &block);

}  // namespace cutocl::passes
