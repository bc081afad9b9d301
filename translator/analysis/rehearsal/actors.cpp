#include "analysis/rehearsal/actors.h"

#include "ir/builtins.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace cutocl::analysis {

using namespace ir;

namespace {

TypeRef offset_type() { return scalar_type(TypeKind::Long); }

Values moved(const Values &address, const Values &count, std::uint64_t size, Op op = Op::Add) {
  return apply(op, address, apply(Op::Multiply, count, Values::all(size), offset_type()),
               offset_type());
}

std::uint64_t offset_of_part(const TypeRef &whole, unsigned index) {
  return is_record(whole) ? whole->record->fields[index].offset : index * size_of(whole->element);
}

Values select(Lanes lanes, Values chosen, const Values &others) {
  for_each_lane(~lanes, [&](unsigned lane) { chosen.lanes[lane] = others.lanes[lane]; });
  return chosen;
}

/// The variable from which the address of an lvalue starts, or null.
const Variable *pointer_behind(const Expr &lvalue) {
  const Expr *part = &lvalue;
  while (!part->operands.empty() && part->kind != ExprKind::Call)
    part = part->operands.data();
  return part->variable;
}

/// A test such as `threadIdx.x == k` holds for one value: the one known to match, else the first.
Values settle_equality(Values equal, Lanes active) {
  if (equal.agree(active))
    return equal;
  Number chosen = equal.first(active);
  for_each_lane(active, [&](unsigned lane) { chosen = equal.lanes[lane] == 1 ? 1 : chosen; });
  if (chosen != 0)
    for (Number &number : equal.lanes)
      number = number == chosen;
  return equal;
}

/// Unknown, but alike in the lanes to which the operation gives the same result.
Values exchanged(const Expr &operation, const std::vector<Values> &operands, Number seed) {
  return Values::from([&](unsigned lane) {
    switch (traits_of(operation).meeting.outcome) {
    case Outcome::SameInBlock:
      return seed;
    case Outcome::SameInMask:
      return unknown(unknown(seed, lane / kWarpSize),
                     operands.empty() ? 0 : operands[0].lanes[lane]);
    case Outcome::FromLane:
      return unknown(
          unknown(seed, lane / std::clamp<Number>(operands[3].lanes[lane], 1, kWarpSize)),
          operands[2].lanes[lane]);
    default:
      return unknown(seed, lane);
    }
  });
}

}  // namespace

void Actors::initialize(const Variable &variable, const Values &values) {
  forget(variable);
  variables_[&variable].store(0, variable.type, values, kAllLanes);
}

void Actors::forget(const Variable &variable) { variables_[&variable] = {.seed = fresh_seed()}; }

void Actors::advance(const Variable &variable) {
  // The caller's order differs from run to run, so the amount does not come from `fresh_seed`.
  for (auto &[offset, values] : variables_[&variable].scalars)
    for (Number &number : values.lanes)
      number += unknown(llvm::xxh3_64bits(variable.name) + offset, steps_);
}

Values Actors::unknown_in_each_thread() {
  const Number seed = fresh_seed();
  return Values::from([&](unsigned lane) { return unknown(seed, lane); });
}

Values Actors::evaluate(const Expr &expr) {
  ++steps_;
  if (is_lvalue(expr))
    return load(expr, address(expr));
  if (modifies_operand(expr))
    return modification(expr);
  if (is_short_circuit(expr))
    return choice(expr);
  switch (expr.kind) {
  case ExprKind::Integer:
    return Values::all(expr.integer);
  case ExprKind::Constant:
    return evaluate(expr.constant->value);
  case ExprKind::WorkItem:
    return work_item(expr.work_item, expr.index);
  case ExprKind::Unary:
    return unary(expr);
  case ExprKind::Binary: {
    const Values left = evaluate(expr.operands[0]);
    const Values right = evaluate(expr.operands[1]);
    return binary(expr.op, expr.operands[0], left, expr.operands[1], right, expr.type);
  }
  case ExprKind::Cast: {
    const Values operand = evaluate(expr.operands[0]);
    return is_real(expr.type) ? mix(operand, {}) : convert(operand, expr.type);
  }
  case ExprKind::Decay:
  case ExprKind::AddressOf:
    return address(expr.operands[0]);
  case ExprKind::Member:
  case ExprKind::Component:
    if (const Values whole = evaluate(expr.operands[0]); whole.contents)
      return whole.contents->load(offset_of_part(expr.operands[0].type, expr.index), expr.type);
    return unknown_in_each_thread();
  case ExprKind::Call: {
    std::vector<Values> arguments;
    for (const Expr &operand : expr.operands)
      arguments.push_back(evaluate(operand));
    return call(*expr.function, arguments);
  }
  case ExprKind::Builtin:
    return builtin(expr);
  case ExprKind::Aggregate:
    return aggregate(expr);
  default:
    return Values::all(unknown(std::bit_cast<Number>(expr.real)));
  }
}

Values Actors::work_item(WorkItem which, unsigned dimension) {
  const unsigned width = scenario_.is_square ? kSquareSide : kLanes;
  if (which == WorkItem::ThreadIndex)
    return Values::from([&](unsigned lane) {
      return dimension == 0 ? lane % width : dimension == 1 ? lane / width : 0;
    });
  // Block 0 tends to be a special case.
  if (which == WorkItem::BlockIndex)
    return Values::all(1);
  if (which == WorkItem::BlockSize && dimension == 0 && scenario_.is_whole_block)
    return Values::all(kLanes);
  if (which == WorkItem::BlockSize && dimension > 0 && scenario_.is_row_only)
    return Values::all(1);
  return Values::all(unknown(unknown(static_cast<Number>(which)), dimension));
}

Values Actors::unary(const Expr &expr) {
  Values operand = evaluate(expr.operands[0]);
  if (expr.op == Op::Not)
    return negation(std::move(operand));
  if (expr.op == Op::Plus)
    return operand;
  return apply(Op::Subtract, Values::all(expr.op == Op::BitNot ? -1 : 0), operand, expr.type);
}

Values Actors::binary(Op op, const Expr &left, const Values &a, const Expr &right, const Values &b,
                      const TypeRef &type) {
  if (op == Op::Comma)
    return b;
  if (is_real(left.type) || is_real(right.type) || is_vector(left.type))
    return mix(a, b);
  if (is_pointer(type))
    return moved(a, b, std::max<std::uint64_t>(size_of(type->element), 1), op);
  Values result = apply(op, a, b, type);
  if (is_pointer(right.type) && op == Op::Subtract)
    return apply(Op::Divide, result, Values::all(size_of(right.type->element)), type);
  if (op == Op::Equal)
    return settle_equality(std::move(result), active_);
  return op == Op::NotEqual ? negation(settle_equality(negation(result), active_)) : result;
}

Values Actors::choice(const Expr &expr) {
  if (expr.kind != ExprKind::Conditional)
    return select(decide(expr, !scenario_.prefers_else).lanes, Values::all(1), Values::all(0));
  const Lanes before = active_;
  const Decision decision = decide(expr.operands[0], !scenario_.prefers_else);
  const bool was_doubtful = std::exchange(is_doubtful_, is_doubtful_ || decision.is_doubtful);
  active_ = decision.lanes;
  const Values if_true = active_ != 0 ? evaluate(expr.operands[1]) : Values{};
  active_ = before & ~decision.lanes;
  const Values if_false = active_ != 0 ? evaluate(expr.operands[2]) : Values{};
  active_ = before;
  is_doubtful_ = was_doubtful;
  return decision.lanes == 0 ? if_false : select(decision.lanes, if_true, if_false);
}

Actors::Decision Actors::decide(const Expr &condition, bool guess) {
  const Lanes before = active_;
  if (condition.kind == ExprKind::Binary && is_short_circuit(condition)) {
    const bool is_and = condition.op == Op::And;
    const Decision first = decide(condition.operands[0], guess);
    const bool was_doubtful = std::exchange(is_doubtful_, is_doubtful_ || first.is_doubtful);
    active_ = is_and ? first.lanes : before & ~first.lanes;
    const Decision second = active_ != 0 ? decide(condition.operands[1], guess) : Decision{};
    active_ = before;
    is_doubtful_ = was_doubtful;
    return {second.lanes | (is_and ? 0 : first.lanes), first.is_guess || second.is_guess,
            first.is_doubtful || second.is_doubtful};
  }
  const Values values = evaluate(condition);
  Decision decision;
  for_each_lane(before, [&](unsigned lane) {
    const Number number = values.lanes[lane];
    bool holds = number != 0;
    if (!is_known(number)) {
      const bool is_opposite = ~number < number;
      const auto made = guesses_.try_emplace(std::min(number, ~number), guess != is_opposite);
      holds = made.first->second != is_opposite;
      decision.is_guess = true;
    }
    decision.lanes |= holds ? only(lane) : 0;
  });
  decision.is_doubtful = decision.is_guess && !values.agree(before);
  return decision;
}

Values Actors::modification(const Expr &expr) {
  const Expr &target = expr.operands[0];
  const bool is_assignment = expr.kind == ExprKind::Assign;
  Values result = is_assignment ? evaluate(expr.operands[1]) : Values::all(1);
  const Values where = address(target);
  Values old;
  if (expr.op != Op::None) {
    const bool adds = expr.op == Op::PreIncrement || expr.op == Op::PostIncrement;
    const Op op = is_assignment ? expr.op : adds ? Op::Add : Op::Subtract;
    old = load(target, where);
    result = binary(op, target, old, expr.operands.back(), result, target.type);
  }
  store(target, where, result);
  return expr.op == Op::PostIncrement || expr.op == Op::PostDecrement ? old : result;
}

Values Actors::aggregate(const Expr &expr) {
  auto contents = std::make_shared<Contents>(Contents{.seed = fresh_seed()});
  unsigned index = expr.index;
  for (const Expr &part : expr.operands) {
    while (is_record(expr.type) && expr.type->record->fields[index].is_padding)
      ++index;
    contents->store(offset_of_part(expr.type, index++), part.type, evaluate(part), kAllLanes);
  }
  return {.contents = std::move(contents)};
}

Values Actors::builtin(const Expr &expr) {
  std::vector<Values> operands;
  Values result = Values::all(llvm::xxh3_64bits(builtin_name(expr)));
  for (const Expr &operand : expr.operands) {
    const Values &values = operands.emplace_back(evaluate(operand));
    result = mix(result, values);
    if (is_pointer(operand.type) && operand.type->space == Space::Local &&
        expr.effect == Effect::Memory)
      report(AccessKind::Atomic, expr, operand.type->element, values);
    else if (values.object != nullptr && values.object->storage == Storage::Private)
      forget(*values.object);
  }
  if (meetings_.at(expr) != Reach::None) {
    observer_.meet();
    ++meetings_passed_;
    return exchanged(expr, operands, fresh_seed());
  }
  if (scenario_.is_row_only &&
      (expr.builtin == Builtin::ThreadRank || expr.builtin == Builtin::Lane))
    return Values::from(
        [&](unsigned t) { return expr.builtin == Builtin::Lane ? t % kWarpSize : t; });
  if (expr.builtin == Builtin::BlockSize && scenario_.is_row_only)
    return work_item(WorkItem::BlockSize, 0);
  if (traits_of(expr).operation == Operation::Multiply)
    return apply(Op::Multiply, operands[0], operands[1], expr.type);
  if (expr.builtin == Builtin::Min || expr.builtin == Builtin::Max) {
    const Values less = apply(Op::Less, operands[0], operands[1], offset_type());
    for (unsigned lane = 0; lane < kLanes; ++lane)
      if (is_known(less.lanes[lane]))
        result.lanes[lane] =
            operands[(less.lanes[lane] != 0) == (expr.builtin == Builtin::Max)].lanes[lane];
  }
  return expr.effect == Effect::Pure || expr.effect == Effect::Load ? result
                                                                    : unknown_in_each_thread();
}

Values Actors::address(const Expr &lvalue) {
  switch (lvalue.kind) {
  case ExprKind::Variable:
    if (lvalue.variable->storage != Storage::DynamicShared)
      return {.object = lvalue.variable};
    if (dynamic_shared_ == nullptr)
      dynamic_shared_ = lvalue.variable;
    return {.object = dynamic_shared_};
  case ExprKind::Deref:
    return evaluate(lvalue.operands[0]);
  case ExprKind::Index: {
    const Expr &base = lvalue.operands[0];
    const Values start = is_array(base.type) ? address(base) : evaluate(base);
    return moved(start, evaluate(lvalue.operands[1]), size_of(lvalue.type));
  }
  case ExprKind::Member:
  case ExprKind::Component:
    return moved(address(lvalue.operands[0]), Values::all(1),
                 offset_of_part(lvalue.operands[0].type, lvalue.index));
  default:
    return Values::all(fresh_seed());
  }
}

Values Actors::load(const Expr &lvalue, const Values &address) {
  const Space space = space_of(lvalue);
  if (space == Space::Private) {
    if (address.object == nullptr || !address.agree(active_))
      return unknown_in_each_thread();
    return variables_[address.object].load(address.first(active_), lvalue.type);
  }
  if (is_watched(lvalue))
    report(AccessKind::Read, lvalue, lvalue.type, address);
  const Number name = address.object != nullptr ? llvm::xxh3_64bits(address.object->name) : 0;
  return mix(address, Values::all(name + meetings_passed_));
}

void Actors::store(const Expr &lvalue, const Values &address, const Values &values) {
  const Space space = space_of(lvalue);
  if (is_watched(lvalue))
    report(AccessKind::Write, lvalue, lvalue.type, address, !values.agree(active_ & kFirstWarp));
  if (space != Space::Private || address.object == nullptr)
    return;
  if (address.agree(active_) && is_known(address.first(active_)))
    variables_[address.object].store(address.first(active_), lvalue.type, values, active_);
  else
    forget(*address.object);
}

void Actors::report(AccessKind kind, const Expr &expr, const TypeRef &type, const Values &address,
                    bool values_differ) {
  const bool is_global = kind != AccessKind::Atomic && space_of(expr) == Space::Global;
  Values named = address;
  if (is_global && named.object == nullptr)
    named.object = pointer_behind(expr);
  // A flag or a counter that all threads name is there for other blocks.
  const bool is_flag = is_global && kind == AccessKind::Write && address.agree(active_);
  if (named.object != nullptr && active_ != 0 && !is_flag)
    observer_.access({kind, &expr, std::move(named), size_of(type), active_, type->is_volatile,
                      is_global, is_doubtful_, values_differ});
}

}  // namespace cutocl::analysis
