#include "analysis/polling.h"

#include "analysis/syntax.h"
#include "ir/builtins.h"

namespace cutocl::analysis {

using namespace ir;

bool reads_afresh(const Expr &expr) {
  if (expr.kind == ExprKind::Builtin)
    return traits_of(expr).family == Family::Atomic;
  return is_lvalue(expr) && expr.type->is_volatile && space_of(expr) != Space::Private;
}

bool forgets_loads(const Expr &expr) {
  return traits_of(expr).family == Family::Fence || expr.builtin == Builtin::Sleep;
}

bool records_fault(const Function &function) {
  return any_expr(function.body,
                  [](const Expr &expr) { return traits_of(expr).family == Family::Exit; });
}

Polling::Polling(const std::vector<Function *> &functions) {
  for (const Function *function : functions)
    add(*function);
}

void Polling::add(const Function &function) {
  if (records_fault(function) || !any_expr(function.body, [&](const Expr &e) { return polls(e); }))
    return;
  polling_.insert(&function);
  bool waits = any_expr(function.body, [&](const Expr &expr) { return waits_in(expr.function); });
  for_each_stmt(function.body, [&](const Stmt &stmt) { waits = waits || may_wait(stmt); });
  if (waits)
    waiting_.insert(&function);
}

bool Polling::polls(const Expr &expr) const {
  return reads_afresh(expr) || polling_.contains(expr.function);
}

bool Polling::may_wait(const Stmt &stmt) const {
  return is_loop(stmt) && !(stmt.step && stmt.expr && !any_expr(*stmt.expr, reads_afresh)) &&
         (!stmt.expr || constant_value(*stmt.expr) != 0) &&
         any_expr_within(stmt, [&](const Expr &expr) { return polls(expr); });
}

}  // namespace cutocl::analysis
