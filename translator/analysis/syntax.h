// Small questions about the shape of IR that several warp passes ask.
#pragma once

#include "ir/walk.h"

#include <llvm/ADT/DenseSet.h>

#include <span>

namespace cutocl::passes::warp {

using VariableSet = llvm::DenseSet<const ir::Variable *>;
using Statements = std::span<const ir::Stmt>;

/// Visits the statement, then those nested in it.
template <class Visit> void for_each_within(const ir::Stmt &stmt, const Visit &visit) {
  visit(stmt);
  for (const ir::Block *block : {&stmt.init, &stmt.body, &stmt.otherwise})
    ir::for_each_stmt(*block, visit);
}

template <class Visit> void for_each_expr_within(const ir::Stmt &stmt, const Visit &visit) {
  for_each_within(stmt, [&](const ir::Stmt &inner) {
    ir::for_each_root(inner, [&](const ir::Expr &root) { ir::for_each_expr(root, visit); });
  });
}

template <class Test> bool any_expr_within(const ir::Stmt &stmt, const Test &test) {
  bool found = false;
  for_each_expr_within(stmt, [&](const ir::Expr &expr) { found = found || test(expr); });
  return found;
}

/// Lets `rewrite` change each list of statements, the innermost first.
template <class Rewrite> void rewrite_blocks(ir::Block &block, const Rewrite &rewrite) {
  for (ir::Stmt &stmt : block) {
    rewrite_blocks(stmt.body, rewrite);
    rewrite_blocks(stmt.otherwise, rewrite);
  }
  rewrite(block);
}

bool is_loop(const ir::Stmt &stmt);
/// A break, continue or return.
bool is_jump(const ir::Stmt &stmt);
/// The breaks, continues and returns in the statement that lead out of it.
std::vector<const ir::Stmt *> jumps_out_of(const ir::Stmt &stmt);
std::vector<const ir::Stmt *> jumps_out_of(Statements statements);

/// Whether only some of the operands after the first are evaluated.
bool is_short_circuit(const ir::Expr &expr);
/// The operands of a chain of commas, or else the expression itself.
std::vector<const ir::Expr *> comma_parts(const ir::Expr &expr);
const ir::Expr &without_casts(const ir::Expr &expr);
/// Whether the expression is a field, lane or element of the object that is its first operand.
bool is_part(const ir::Expr &expr);
/// The outermost object that an lvalue is part of.
const ir::Expr &whole_object(const ir::Expr &lvalue);
ir::Space space_of(const ir::Expr &lvalue);
/// Whether a thread that was not meant to may evaluate it: it has no effect and cannot fault.
bool is_harmless(const ir::Expr &expr);

void add_mentions(const ir::Stmt &stmt, VariableSet &variables);
/// The variables that the statement assigns to or takes the address of.
VariableSet changed_in(const ir::Stmt &stmt);

ir::Variable &new_local(ir::Module &module, std::string name, const ir::TypeRef &type);
ir::Variable &new_flag(ir::Module &module, std::string name);
/// `condition` as a bool that reads well beside && and ||.
ir::Expr truth(ir::Expr condition);
ir::Expr both(ir::Expr left, ir::Expr right);
ir::Expr opposite(ir::Expr condition);

}  // namespace cutocl::passes::warp
