#include "analysis/meetings.h"

#include "ir/build.h"
#include "ir/builtins.h"

#include <algorithm>

namespace cutocl::analysis {

using namespace ir;

Meetings::Meetings(const Module &module) {
  for (const Function *function : call_order(kernels(module))) {
    Reach widest = Reach::None;
    for_each_expr(function->body, [&](const Expr &expr) { widest = std::max(widest, at(expr)); });
    functions_[function] = widest;
  }
}

Meetings Meetings::indexed(const Module &module) {
  Meetings meetings(module);
  for (const Function *function : call_order(kernels(module)))
    meetings.add_to_index(function->body);
  return meetings;
}

/// The innermost parts come first, so that each node is visited once.
void Meetings::add_to_index(const Block &block) {
  for (const Stmt &stmt : block) {
    for (const Block *inner : {&stmt.init, &stmt.body, &stmt.otherwise})
      add_to_index(*inner);
    for_each_root(stmt, [&](const Expr &root) {
      for_each_expr(root, [&](const Expr &expr) {
        if (expr.operands.size() > 1)
          index_.try_emplace(&expr, find(expr));
      });
    });
    index_.try_emplace(&stmt, Findings{.reach = reach(stmt)});
  }
}

void Meetings::forget(const Function &function) {
  for_each_stmt(function.body, [&](const Stmt &stmt) { index_.erase(&stmt); });
  for_each_expr(function.body, [&](const Expr &expr) { index_.erase(&expr); });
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

Meetings::Findings Meetings::find(const Expr &expr) const {
  if (const auto known = index_.find(&expr); known != index_.end())
    return known->second;
  Findings all{.reach = at(expr)};
  for (const Expr &operand : expr.operands) {
    const Findings part = find(operand);
    all.reach = std::max(all.reach, part.reach);
    all.is_skippable |= part.is_skippable || (part.reach != Reach::None && is_short_circuit(expr) &&
                                              &operand != expr.operands.data());
  }
  return all;
}

Reach Meetings::reach(const Stmt &stmt) const {
  if (const auto known = index_.find(&stmt); known != index_.end())
    return known->second.reach;
  Reach widest = Reach::None;
  for_each_root(stmt, [&](const Expr &root) { widest = std::max(widest, find(root).reach); });
  for (const Block *block : {&stmt.init, &stmt.body, &stmt.otherwise})
    for (const Stmt &inner : *block)
      widest = std::max(widest, reach(inner));
  return widest;
}

bool Meetings::in(const Expr &expr) const { return find(expr).reach != Reach::None; }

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

bool Meetings::in_skippable_operand(const Expr &expr) const { return find(expr).is_skippable; }

bool is_barrier(const Stmt &stmt) {
  return stmt.kind == StmtKind::Evaluate && stmt.expr && stmt.expr->builtin == Builtin::Barrier;
}

Expr barrier_for_lanes_apart() {
  const Expr none = integer(0, scalar_type(TypeKind::UInt));
  return builtin(Builtin::NamedBarrier, scalar_type(TypeKind::Void), {none, none});
}

}  // namespace cutocl::analysis
