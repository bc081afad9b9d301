#include "passes/warp/meetings.h"

#include <algorithm>

namespace cutocl::passes::warp {

using namespace ir;

Meetings::Meetings(const Module &module) {
  for (const Function *function : call_order(kernels(module))) {
    Reach widest = Reach::None;
    for_each_expr(function->body, [&](const Expr &expr) { widest = std::max(widest, at(expr)); });
    functions_[function] = widest;
  }
}

Reach Meetings::at(const Expr &expr) const {
  if (expr.kind == ExprKind::Call)
    return functions_.lookup(expr.function);
  if (expr.kind != ExprKind::Builtin)
    return Reach::None;
  if (expr.effect == Effect::Barrier)
    return Reach::Block;
  return expr.effect == Effect::Warp ? Reach::Warp : Reach::None;
}

Reach Meetings::reach(const Stmt &stmt) const {
  Reach widest = Reach::None;
  for_each_expr_within(stmt, [&](const Expr &expr) { widest = std::max(widest, at(expr)); });
  return widest;
}

bool Meetings::in(const Expr &expr) const {
  return any_expr(expr, [&](const Expr &node) { return at(node) != Reach::None; });
}

bool Meetings::in(Statements statements) const {
  return std::ranges::any_of(statements, [&](const Stmt &stmt) { return in(stmt); });
}

bool Meetings::in(const Function &function) const {
  return functions_.lookup(&function) != Reach::None;
}

bool Meetings::depend_on(const Stmt &stmt) const {
  if (is_loop(stmt))
    return in(stmt);
  return in(stmt.body) || in(stmt.otherwise) || (stmt.expr && in_skippable_operand(*stmt.expr));
}

bool Meetings::in_skippable_operand(const Expr &expr) const {
  return any_expr(expr, [&](const Expr &node) {
    return is_short_circuit(node) && std::any_of(node.operands.begin() + 1, node.operands.end(),
                                                 [&](const Expr &operand) { return in(operand); });
  });
}

bool is_barrier(const Stmt &stmt) {
  return stmt.kind == StmtKind::Evaluate && stmt.expr && stmt.expr->kind == ExprKind::Builtin &&
         stmt.expr->text == "barrier";
}

}  // namespace cutocl::passes::warp
