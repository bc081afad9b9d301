#include "analysis/ranges.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <llvm/IR/InstrTypes.h>

namespace cutocl::analysis {
namespace {

using namespace ir;
using llvm::APInt;
using llvm::CmpInst;
using Range = llvm::ConstantRange;

constexpr std::uint64_t kMostThreads = 1024;
constexpr std::uint64_t kLastLane = 31;

unsigned width_of(const TypeRef &type) { return 8 * size_of(type); }

Range up_to(std::uint64_t last, const TypeRef &type) {
  return Range::getNonEmpty(APInt(width_of(type), 0), APInt(width_of(type), last + 1));
}

Range converted(const Range &range, const TypeRef &from, const TypeRef &to) {
  if (is_bool(to))
    return full_range(to);
  return is_signed(from) ? range.sextOrTrunc(width_of(to)) : range.zextOrTrunc(width_of(to));
}

Range combine(Op op, const Range &a, const Range &b, const TypeRef &type) {
  const bool sign = is_signed(type);
  const bool is_plain_count = b.getUnsignedMax().ult(a.getBitWidth());
  switch (op) {
  case Op::Add:
    return a.add(b);
  case Op::Subtract:
    return a.sub(b);
  case Op::Multiply:
    return a.multiply(b);
  case Op::Divide:
    return sign ? a.sdiv(b) : a.udiv(b);
  case Op::Remainder:
    return sign ? a.srem(b) : a.urem(b);
  case Op::BitAnd:
    return a.binaryAnd(b);
  case Op::BitOr:
    return a.binaryOr(b);
  case Op::BitXor:
    return a.binaryXor(b);
  case Op::ShiftLeft:
    return is_plain_count ? a.shl(b) : full_range(type);
  case Op::ShiftRight:
    if (!is_plain_count)
      return full_range(type);
    return sign ? a.ashr(b) : a.lshr(b);
  default:
    return full_range(type);
  }
}

std::optional<CmpInst::Predicate> predicate(Op relation, bool sign) {
  switch (relation) {
  case Op::Less:
    return sign ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
  case Op::LessEqual:
    return sign ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE;
  case Op::Greater:
    return sign ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT;
  case Op::GreaterEqual:
    return sign ? CmpInst::ICMP_SGE : CmpInst::ICMP_UGE;
  case Op::Equal:
    return CmpInst::ICMP_EQ;
  case Op::NotEqual:
    return CmpInst::ICMP_NE;
  default:
    return std::nullopt;
  }
}

/// The counter's next value, if the step is an assignment to it or an increment of it.
std::optional<Expr> next_value(const Expr &step, const Variable &counter) {
  const auto changes_counter = [&](const Expr &expr) {
    return modifies_operand(expr) && expr.operands[0].variable == &counter;
  };
  if (step.op == Op::Comma) {
    const bool is_first = any_expr(step.operands[0], changes_counter);
    if (is_first && any_expr(step.operands[1], changes_counter))
      return std::nullopt;
    return next_value(step.operands[is_first ? 0 : 1], counter);
  }
  if (!changes_counter(step))
    return std::nullopt;
  const Expr &old = step.operands[0];
  if (step.kind == ExprKind::Unary) {
    const bool rises = step.op == Op::PreIncrement || step.op == Op::PostIncrement;
    return binary(rises ? Op::Add : Op::Subtract, old, integer(1, old.type));
  }
  if (has_side_effects(step.operands[1]) || !is_integer(step.operands[1].type))
    return std::nullopt;
  if (step.op == Op::None)
    return step.operands[1];
  const bool wraps_alike = step.op != Op::Divide && step.op != Op::Remainder;
  if (!wraps_alike && !same_type(old.type, step.operands[1].type))
    return std::nullopt;
  return binary(step.op, old, step.operands[1]);
}

}  // namespace

Range full_range(const TypeRef &type) {
  return is_bool(type) ? up_to(1, type) : Range::getFull(width_of(type));
}

const Range *Ranges::find(const Variable *variable) const {
  for (const Fact *fact = facts_.get(); fact != nullptr; fact = fact->earlier.get())
    if (fact->variable == variable)
      return &fact->range;
  return nullptr;
}

void Ranges::track(const Variable &variable, Range range) {
  facts_ = std::make_shared<const Fact>(Fact{&variable, std::move(range), facts_});
}

Range Ranges::of(const Expr &expr) const {
  const std::vector<Expr> &operands = expr.operands;
  if (is_bool(expr.type))
    return full_range(expr.type);
  switch (expr.kind) {
  case ExprKind::Integer:
    return {APInt(64, expr.integer).trunc(width_of(expr.type))};
  case ExprKind::Constant:
    return of(expr.constant->value);
  case ExprKind::Variable:
    if (const Range *known = find(expr.variable))
      return *known;
    break;
  case ExprKind::WorkItem:
    if (expr.work_item == WorkItem::ThreadIndex || expr.work_item == WorkItem::BlockSize)
      return up_to(kMostThreads, expr.type);
    break;
  case ExprKind::Cast:
    if (is_integer(operands[0].type))
      return converted(of(operands[0]), operands[0].type, expr.type);
    break;
  case ExprKind::Conditional:
    return of(operands[1]).unionWith(of(operands[2]));
  case ExprKind::Binary:
    if (is_integer(operands[0].type) && is_integer(operands[1].type) && expr.op != Op::Comma)
      return combine(expr.op, of(operands[0]),
                     converted(of(operands[1]), operands[1].type, expr.type), expr.type);
    break;
  case ExprKind::Builtin:
    return of_builtin(expr);
  default:
    break;
  }
  return full_range(expr.type);
}

Range Ranges::of_builtin(const Expr &call) const {
  if (call.builtin == Builtin::Lane)
    return up_to(kLastLane, call.type);
  if (call.builtin == Builtin::ThreadRank)
    return up_to(kMostThreads, call.type);
  const auto has_own_type = [&](const Expr &operand) { return same_type(operand.type, call.type); };
  if ((call.builtin != Builtin::Min && call.builtin != Builtin::Max) ||
      !llvm::all_of(call.operands, has_own_type))
    return full_range(call.type);
  const Range a = of(call.operands[0]);
  const Range b = of(call.operands[1]);
  if (call.builtin == Builtin::Min)
    return is_signed(call.type) ? a.smin(b) : a.umin(b);
  return is_signed(call.type) ? a.smax(b) : a.umax(b);
}

void Ranges::assume(const Expr &condition, bool outcome) {
  const std::vector<Expr> &operands = condition.operands;
  if (condition.kind == ExprKind::Unary && condition.op == Op::Not) {
    assume(operands[0], !outcome);
  } else if (condition.kind != ExprKind::Binary) {
    return;
  } else if (condition.op == (outcome ? Op::And : Op::Or)) {
    assume(operands[0], outcome);
    assume(operands[1], outcome);
  } else if (is_integer(operands[0].type) && same_type(operands[0].type, operands[1].type)) {
    bound(operands[0], condition.op, operands[1], outcome, false);
    bound(operands[1], condition.op, operands[0], outcome, true);
  }
}

void Ranges::bound(const Expr &subject, Op relation, const Expr &limit, bool outcome,
                   bool is_swapped) {
  const Expr &bare = subject.kind == ExprKind::Cast ? subject.operands[0] : subject;
  auto test = predicate(relation, is_signed(subject.type));
  if (!test || find(bare.variable) == nullptr || is_bool(subject.type) ||
      size_of(bare.type) > size_of(subject.type))
    return;
  if (is_swapped)
    test = CmpInst::getSwappedPredicate(*test);
  if (!outcome)
    test = CmpInst::getInversePredicate(*test);
  const Range allowed = Range::makeAllowedICmpRegion(*test, of(limit));
  track(*bare.variable, of(subject).intersectWith(allowed).zextOrTrunc(width_of(bare.type)));
}

void Ranges::enter_loop(const Stmt &loop, const Variable &counter, const Expr &start) {
  const auto in_body = [&](const Range &at_head) {
    Ranges inside = *this;
    inside.track(counter, at_head);
    inside.assume(loop.expr.value(), true);
    return inside;
  };
  // A range holds at the head of every trip if it holds the start, and a step cannot leave it.
  const bool sign = is_signed(counter.type);
  const auto next = loop.step ? next_value(*loop.step, counter) : std::nullopt;
  for (const Op direction : {Op::GreaterEqual, Op::LessEqual}) {
    const Range guess = Range::makeAllowedICmpRegion(predicate(direction, sign).value(), of(start));
    Ranges inside = in_body(guess);
    if (next && !guess.isFullSet() && guess.contains(inside.of(*next))) {
      *this = std::move(inside);
      return;
    }
  }
  *this = in_body(full_range(counter.type));
}

}  // namespace cutocl::analysis
