#include "analysis/progress/spread.h"

#include "ir/builtins.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

constexpr std::int64_t kLaneBits = 5, kLanesOfWarp = 1 << kLaneBits;

/// Whether the operation drops the part of a thread's number that tells its lane.
bool drops_lane(const Expr &expr) {
  if (expr.kind != ExprKind::Binary || !is_integer(expr.operands[0].type))
    return false;
  const std::int64_t right = constant_value(expr.operands[1]).value_or(1);
  const Expr &left = without_casts(expr.operands[0]);
  if (left.op == Op::Remainder || left.op == Op::BitAnd)
    return false;
  switch (expr.op) {
  case Op::ShiftRight:
    return right >= kLaneBits;
  case Op::Divide:
  case Op::BitAnd:
  case Op::Less:
  case Op::GreaterEqual:
    return right > 0 ? right % kLanesOfWarp == 0 : expr.op == Op::BitAnd && right == -kLanesOfWarp;
  default:
    return false;
  }
}

}  // namespace

Spreads::Spreads(const std::vector<Function *> &functions) {
  for (bool has_changed = true; std::exchange(has_changed, false);)
    for (const Function *function : functions) {
      for_each_stmt(function->body, [&](const Stmt &stmt) {
        if (stmt.expr && stmt.kind == StmtKind::Declare)
          has_changed |= raise(stmt.variable, of(*stmt.expr));
        else if (stmt.expr && stmt.kind == StmtKind::Return)
          has_changed |= raise(function, of(*stmt.expr));
      });
      for_each_expr(function->body, [&](const Expr &expr) {
        if (expr.kind == ExprKind::Assign) {
          const Variable *target = root_variable(expr.operands[0]);
          if (target != nullptr && target->storage == Storage::Private)
            has_changed |= raise(target, of(expr.operands[1]));
        } else if (expr.kind == ExprKind::Call) {
          for (const auto &[parameter, value] : llvm::zip(expr.function->parameters, expr.operands))
            has_changed |= raise(parameter, of(value));
        }
      });
    }
}

bool Spreads::raise(const void *holder, Spread spread) {
  Spread &known = known_[holder];
  return std::exchange(known, std::max(known, spread)) != known;
}

Spread Spreads::of(const Expr &expr) const {
  const BuiltinTraits &traits = traits_of(expr);
  if (expr.kind == ExprKind::Variable)
    return known_.lookup(expr.variable);
  if (expr.kind == ExprKind::Call)
    return known_.lookup(expr.function);
  if (expr.kind == ExprKind::WorkItem && expr.work_item == WorkItem::ThreadIndex)
    return expr.index == 0 ? Spread::Lane : Spread::Warp;
  if (traits.effect == Effect::Thread || traits.family == Family::Atomic)
    return Spread::Lane;
  if (traits.effect == Effect::Barrier)
    return Spread::Block;
  if (traits.effect == Effect::Warp && traits.meeting.outcome != Outcome::OwnInEachLane)
    return Spread::Warp;
  Spread spread = Spread::Block;
  for (const Expr &operand : expr.operands)
    spread = std::max(spread, of(operand));
  return drops_lane(expr) ? std::min(spread, Spread::Warp) : spread;
}

}  // namespace cutocl::analysis
