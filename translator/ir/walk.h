// Traverses, queries and copies IR.
#pragma once

#include "ir/ir.h"

#include <concepts>
#include <type_traits>

namespace cutocl::ir {

template <class T, class Node>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Node>;

/// Visits operands before their user, so `visit` may replace the node that it is given.
template <MaybeConst<Expr> E, class Visit> void for_each_expr(E &expr, const Visit &visit) {
  for (auto &operand : expr.operands)
    for_each_expr(operand, visit);
  visit(expr);
}

/// Visits the roots of the statement's own expressions, not those of nested statements.
template <MaybeConst<Stmt> S, class Visit> void for_each_root(S &stmt, const Visit &visit) {
  if (stmt.expr)
    visit(*stmt.expr);
  if (stmt.step)
    visit(*stmt.step);
  for (auto &operand : stmt.asm_operands)
    visit(operand.value);
}

/// Visits each statement before those nested in it.
template <MaybeConst<Block> B, class Visit> void for_each_stmt(B &block, const Visit &visit) {
  for (auto &stmt : block) {
    visit(stmt);
    for_each_stmt(stmt.init, visit);
    for_each_stmt(stmt.body, visit);
    for_each_stmt(stmt.otherwise, visit);
  }
}

template <MaybeConst<Block> B, class Visit> void for_each_expr(B &block, const Visit &visit) {
  for_each_stmt(block, [&](auto &stmt) {
    for_each_root(stmt, [&](auto &root) { for_each_expr(root, visit); });
  });
}

template <class Tree, class Test> bool any_expr(const Tree &tree, const Test &test) {
  bool found = false;
  for_each_expr(tree, [&](const Expr &expr) { found = found || test(expr); });
  return found;
}

/// Whether the expression is a field, lane or element of the object that is its first operand.
bool is_part(const Expr &expr);
/// The outermost object that an lvalue is part of.
const Expr &whole_object(const Expr &lvalue);
bool is_lvalue(const Expr &expr);
/// Whether this node itself is an assignment, an increment or a decrement.
bool modifies_operand(const Expr &expr);
/// Counts every Call, and every access to a volatile object, as a side effect.
bool has_side_effects(const Expr &expr);
/// The variable that the lvalue is part of, or null if it is reached through a pointer.
Variable *root_variable(const Expr &lvalue);
/// The value of an integer expression made of literals and constants alone.
std::optional<std::int64_t> constant_value(const Expr &expr);
/// Whether the trees are equal, apart from spelling and locations.
bool same_expr(const Expr &a, const Expr &b);

std::vector<Function *> kernels(const Module &module);
/// The roots and all that they call, each callee before its callers.
std::vector<Function *> call_order(const std::vector<Function *> &roots);
/// Adds a copy of the function with parameters and locals of its own.
Function &clone(Module &module, const Function &function);

}  // namespace cutocl::ir
