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

/// The variable that an lvalue or address is part of, or the pointer through which it is reached.
const Variable *holder_of(const Expr &expr) {
  return expr.operands.empty() ? expr.variable : holder_of(expr.operands[0]);
}

}  // namespace

Spreads::Spreads(const std::vector<Function *> &functions) {
  while (std::exchange(has_changed_, false))
    for (const Function *function : functions)
      add(function->body, *function);
}

void Spreads::add(const Block &block, const Function &function) {
  for (const Stmt &stmt : block) {
    const bool decides = stmt.expr && (!stmt.body.empty() || !stmt.otherwise.empty());
    conditions_.push_back(decides || (stmt.expr && is_loop(stmt)) ? of(*stmt.expr) : Spread::Block);
    add(stmt.init, function);
    if (stmt.kind == StmtKind::Declare)
      depths_[stmt.variable] = conditions_.size() - 1;
    if (stmt.expr && stmt.kind == StmtKind::Declare)
      raise(stmt.variable, of(*stmt.expr));
    else if (stmt.expr && stmt.kind == StmtKind::Return)
      assign(&function, of(*stmt.expr));
    for_each_root(
        stmt, [&](const Expr &root) { for_each_expr(root, [&](const Expr &expr) { add(expr); }); });
    add(stmt.body, function);
    add(stmt.otherwise, function);
    conditions_.pop_back();
  }
}

void Spreads::add(const Expr &expr) {
  if (modifies_operand(expr) && space_of(expr.operands[0]) == Space::Private) {
    assign(holder_of(expr.operands[0]), of(expr.operands.back()));
  } else if (expr.kind == ExprKind::Call) {
    for (const auto &[parameter, value] : llvm::zip(expr.function->parameters, expr.operands)) {
      raise(parameter, of(value));
      if (is_pointer(value.type) && value.type->space == Space::Private &&
          written_.contains(parameter))
        assign(holder_of(value), known_.lookup(parameter));
    }
  }
}

void Spreads::assign(const void *holder, Spread spread) {
  if (holder == nullptr)
    return;
  has_changed_ |= written_.insert(holder).second;
  for (size_t depth = depths_.lookup(holder); depth < conditions_.size(); ++depth)
    spread = std::max(spread, conditions_[depth]);
  raise(holder, spread);
}

void Spreads::raise(const void *holder, Spread spread) {
  Spread &known = known_[holder];
  has_changed_ |= spread > known;
  known = std::max(known, spread);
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
