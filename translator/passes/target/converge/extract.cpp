#include "passes/target/converge/extract.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/warp.h"

#include <algorithm>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

const char *name_for_result(const Expr &meeting) {
  if (meeting.kind == ExprKind::Call)
    return "returned";
  switch (traits_of(meeting).meeting.abstention) {
  case Abstention::Absent:
    return "active_lanes";
  case Abstention::VoteNo:
  case Abstention::VoteYes:
    return "votes";
  default:
    return "received";
  }
}

}  // namespace

Expr Extractor::rest_of(const Expr &expr, Variable *flag, GuardedBlock &out) const {
  if (!meetings_.in(expr))
    return expr;
  if (meetings_.at(expr) != Reach::None) {
    Expr meeting = meeting_for_all(expr, flag, out);
    if (!is_void(expr.type))
      return use(keep(name_for_result(expr), std::move(meeting), out));
    out.add(evaluate(std::move(meeting)));
    return cast(integer(0), expr.type);
  }
  if (expr.kind == ExprKind::Binary && expr.op == Op::Comma) {
    add_effects(expr.operands[0], flag, out);
    return rest_of(expr.operands[1], flag, out);
  }
  if (is_short_circuit(expr) && std::any_of(expr.operands.begin() + 1, expr.operands.end(),
                                            [&](const Expr &e) { return meetings_.in(e); }))
    return rest_of_short_circuit(expr, flag, out);
  Expr rest = expr;
  for (size_t i = 0; i < expr.operands.size(); ++i)
    rest.operands[i] = rest_of(expr.operands[i], flag, out);
  return rest;
}

void Extractor::add_effects(const Expr &expr, Variable *flag, GuardedBlock &out) const {
  if (meetings_.at(expr) != Reach::None)
    out.add(evaluate(meeting_for_all(expr, flag, out)));
  else if (Expr rest = rest_of(expr, flag, out); has_side_effects(rest))
    out.add(evaluate(std::move(rest)), flag);
}

void Extractor::add_declaration(const Stmt &stmt, Variable *flag, GuardedBlock &out) const {
  if (meetings_.at(*stmt.expr) != Reach::None)
    out.add(declare(*stmt.variable, meeting_for_all(*stmt.expr, flag, out)));
  else
    out.add(declare(*stmt.variable, rest_of(*stmt.expr, flag, out)), flag);
}

Expr Extractor::meeting_for_all(const Expr &expr, Variable *flag, GuardedBlock &out) const {
  Expr meeting = expr;
  for (size_t i = 0; i < expr.operands.size(); ++i) {
    // The others abstain, so the mask need not leave them out.
    const bool is_mask = i == 0 && expr.effect == Effect::Warp;
    meeting.operands[i] = is_mask && names_all_present(expr.operands[i])
                              ? all_lanes()
                              : rest_of(expr.operands[i], flag, out);
  }
  if (expr.kind == ExprKind::Builtin)
    return flag == nullptr ? meeting : abstain(std::move(meeting), *flag, out);
  for (Expr &operand : meeting.operands)
    operand = masked(flag, std::move(operand));
  if (facts_.partial_calls.contains(&expr)) {
    meeting.function = copies_.lookup(expr.function);
    meeting.operands.push_back(under(flag, boolean(true)));
  }
  return meeting;
}

Expr Extractor::rest_of_short_circuit(const Expr &expr, Variable *flag, GuardedBlock &out) const {
  Expr first = rest_of(expr.operands[0], flag, out);
  if (expr.op == Op::Or)
    first = opposite(std::move(first));
  Variable &evaluates = keep("evaluates", under(flag, std::move(first)), out);
  Expr second = rest_of(expr.operands[1], &evaluates, out);
  if (expr.op == Op::And)
    return both(use(evaluates), std::move(second));
  if (expr.op == Op::Or)
    return binary(Op::Or, logical_not(use(evaluates)), std::move(second));
  Expr third = expr.operands[2];
  if (meetings_.in(third)) {
    Variable &others = keep("evaluates_other", under(flag, logical_not(use(evaluates))), out);
    third = rest_of(expr.operands[2], &others, out);
  }
  return conditional(use(evaluates), std::move(second), std::move(third));
}

Expr Extractor::abstain(Expr operation, Variable &flag, GuardedBlock &out) const {
  const MeetingTraits &row = traits_of(operation).meeting;
  if (row.abstention == Abstention::Absent)
    return lanes_where(use(flag));
  for (size_t i = 0; i < operation.operands.size(); ++i) {
    Expr &operand = operation.operands[i];
    const TypeRef type = operand.type;
    switch (i == row.operand ? row.abstention : Abstention::Nothing) {
    case Abstention::Zero:
      operand = conditional(use(flag), std::move(operand), zero(type));
      break;
    case Abstention::VoteNo:
      operand = implicit_cast(under(&flag, std::move(operand)), type);
      break;
    case Abstention::VoteYes:
      operand =
          implicit_cast(binary(Op::Or, logical_not(use(flag)), truth(std::move(operand))), type);
      break;
    case Abstention::LeaveMask: {
      const Expr lanes = use(keep("active_lanes", lanes_where(use(flag)), out));
      operand = names_all_present(operand)
                    ? lanes
                    : binary(Op::BitAnd, masked(&flag, std::move(operand)), lanes);
      break;
    }
    default:
      operand = masked(&flag, std::move(operand));
    }
  }
  return operation;
}

Variable &Extractor::keep(const char *name, Expr value, GuardedBlock &out) const {
  Variable &variable = new_local(module_, name, value.type);
  out.add(declare(variable, std::move(value)));
  return variable;
}

}  // namespace cutocl::passes::warp
