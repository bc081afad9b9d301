// Works out which expressions may differ between threads, and what they write.
#include "analysis/uniformity/uniformity_walk.h"

#include <algorithm>

namespace cutocl::analysis {

using namespace ir;

bool Analysis::varies(const Expr &expr) {
  if (is_lvalue(expr))
    return state_.read(place(expr)) != 0;
  if (modifies_operand(expr))
    return modification(expr);
  if (is_short_circuit(expr))
    return short_circuit(expr);
  switch (expr.kind) {
  case ExprKind::WorkItem:
    return expr.work_item == WorkItem::ThreadIndex;
  case ExprKind::Call:
    return call(expr);
  case ExprKind::Builtin:
    return builtin(expr);
  case ExprKind::AddressOf:
  case ExprKind::Decay: {
    bool address_varies = false;
    const Expr *part = expr.operands.data();
    for (; is_part(*part); part = part->operands.data())
      address_varies |= part->kind == ExprKind::Index && varies(part->operands[1]);
    for (const Expr &operand : part->operands)
      address_varies |= varies(operand);
    return address_varies;
  }
  default: {
    bool result = false;
    for (const Expr &operand : expr.operands)
      result = varies(operand) || (result && expr.op != Op::Comma);
    return result;
  }
  }
}

bool Analysis::short_circuit(const Expr &expr) {
  bool result = varies(expr.operands[0]);
  const bool divergent = result || shared_.meetings.in_skippable_operand(expr);
  for (size_t i = 1; i < expr.operands.size(); ++i)
    branch(divergent, [&] { result |= varies(expr.operands[i]); });
  return result;
}

bool Analysis::modification(const Expr &expr) {
  bool result = expr.kind == ExprKind::Assign && varies(expr.operands[1]);
  const Place target = place(expr.operands[0]);
  result |= target.varies || (expr.op != Op::None && state_.read(target) != 0);
  write(target, result ? kAllWords : 0);
  return result;
}

bool Analysis::builtin(const Expr &expr) {
  bool result = expr.effect != Effect::Pure && expr.effect != Effect::Load;
  for (const Expr &operand : expr.operands)
    result |=
        varies(operand) || (is_pointer(operand.type) && operand.type->space == Space::Private);
  return result && expr.effect != Effect::Barrier;
}

bool Analysis::call(const Expr &expr) {
  const bool partial = is_partial();
  Entry entry{.function = expr.function, .is_partial = partial, .flattens = entry_.flattens};
  std::vector<Place> pointees(expr.operands.size());
  for (size_t i = 0; i < expr.operands.size(); ++i) {
    const Expr &argument = expr.operands[i];
    if (shared_.aliases.is_followed(*expr.function->parameters[i]))
      pointees[i] = pointee(argument);
    else
      pointees[i].varies = varies(argument);
    pointees[i].varies |= partial && !is_harmless(argument);
  }
  for (Place &own : pointees) {
    const auto shares = [&](const Place &other) { return other.variable == own.variable; };
    own.varies |= own.variable != nullptr && std::ranges::count_if(pointees, shares) > 1;
    entry.arguments.push_back(state_.read(own));
    entry.aliased.push_back(own.varies && is_pointer(expr.operands[entry.aliased.size()].type));
  }
  if (partial && !shared_.meetings.in(*expr.function)) {
    for (const Place &own : pointees)
      write(own, kAllWords);
    return true;
  }
  if (partial)
    facts_.partial_calls.insert(&expr);
  const Summary &summary = summarize(entry, shared_);
  for (size_t i = 0; i < pointees.size(); ++i)
    if (summary.pointees[i] != entry.arguments[i] || pointees[i].varies)
      write(pointees[i], summary.pointees[i]);
  return summary.result_varies;
}

Place Analysis::place(const Expr &lvalue) {
  if (is_part(lvalue)) {
    const Expr &object = lvalue.operands[0];
    Place part = place(object);
    part.varies |= lvalue.type->is_volatile;
    std::optional<std::int64_t> position = lvalue.index;
    if (lvalue.kind == ExprKind::Index) {
      part.varies |= varies(lvalue.operands[1]);
      position = constant_value(lvalue.operands[1]);
    }
    part.is_exact &= position.has_value();
    part.narrow(lvalue.kind == ExprKind::Member ? object.type->record->fields[lvalue.index].offset
                                                : position.value_or(0) * size_of(lvalue.type),
                lvalue.type);
    return part;
  }
  const Space space = space_of(lvalue);
  if (space == Space::Private && lvalue.kind == ExprKind::Variable) {
    Place own = Place::whole(*lvalue.variable, lvalue.type);
    own.varies = shared_.aliases.escapes(*lvalue.variable) ||
                 always_varying_.contains(lvalue.variable) ||
                 shared_.aliases.is_followed(*lvalue.variable);
    return own;
  }
  if (space == Space::Private && lvalue.kind == ExprKind::Deref)
    return pointee(lvalue.operands[0]);
  // Another block may be writing to global memory while the threads of this one read it.
  bool result = space == Space::Private || lvalue.type->is_volatile ||
                (space == Space::Global && shared_.aliases.may_be_written(lvalue));
  for (const Expr &operand : lvalue.operands)
    result |= varies(operand);
  return {.varies = result};
}

Place Analysis::pointee(const Expr &pointer) {
  const Expr &bare = without_casts(pointer);
  Place found{.varies = true};
  if (bare.kind == ExprKind::AddressOf) {
    found = place(bare.operands[0]);
  } else if (bare.kind == ExprKind::Variable && shared_.aliases.is_followed(*bare.variable)) {
    found = Place::whole(*bare.variable, bare.type->element);
    found.varies = always_varying_.contains(bare.variable);
  } else {
    varies(bare);
    return found;
  }
  if (size_of(pointer.type->element) != found.size)
    found.narrow(0, pointer.type->element);
  return found;
}

void Analysis::write(const Place &target, Words value) {
  state_.write(target, is_partial() && !everyone_runs_ ? kAllWords : value);
}

}  // namespace cutocl::analysis
