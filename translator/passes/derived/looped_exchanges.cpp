#include "passes/derived/looped_exchanges.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/rewriting.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

LoopedExchanges::LoopedExchanges(Draft &draft)
    : Exchanges(draft), tally_(new_local(draft.module, "tally", scalar_type(TypeKind::Int))) {
  declarations.push_back(declare(tally_, integer(0)));
}

void LoopedExchanges::wait(const Expr &meeting) {
  emit(procedure(meeting.effect == Effect::Warp ? Builtin::MeetLanes : Builtin::MeetItems));
}

Expr LoopedExchanges::count(const Expr & /*meeting*/, Expr vote) {
  emit(assign(use(tally_), cast(std::move(vote), tally_.type), Op::Add));
  Variable &total = new_local(draft_.module, "total", tally_.type);
  out_.push_back(declare(total, builtin(Builtin::SumItems, tally_.type, {use(tally_), offers()})));
  emit(binary(Op::Comma, assign(use(tally_), integer(0)), procedure(Builtin::MeetItems)));
  return use(total);
}

Expr LoopedExchanges::offer(const Expr &meeting, Expr bits) {
  emit(assign(index(offers(), draft_.rank()), std::move(bits)));
  emit(procedure(Builtin::MeetLanes));
  has_offered_ = true;
  return members_of(meeting);
}

void LoopedExchanges::withdraw() {
  if (std::exchange(has_offered_, false))
    emit(procedure(Builtin::MeetLanes));
}

Exchanges::Ballot LoopedExchanges::ballot(const Expr &meeting, Expr vote) {
  Variable &votes = collect("votes", cast(std::move(vote), draft_.row.type));
  emit(procedure(Builtin::GatherVotes, {decay(use(votes), Space::Private), offers()}));
  const Expr members = members_of(meeting);
  return {members, binary(Op::BitAnd, draft_.own_element(votes), members)};
}

Expr LoopedExchanges::shuffle(const Expr &meeting) {
  const auto is_fixed = [](const Expr &step) {
    return step.kind == ExprKind::Verbatim || constant_value(step);
  };
  const bool reduces = is_reduction(meeting);
  if (reduces && !llvm::all_of(steps_of(meeting), is_fixed))
    return Exchanges::shuffle(meeting);
  const TypeRef type = unqualified(meeting.type);
  Variable &values = collect(builtin_type_name(type) + "s", cast(meeting.operands[1], type));
  std::vector<Expr> operands = {zero(type), decay(use(values), Space::Private), offers()};
  llvm::append_range(operands, reduces ? steps_of(meeting)
                                       : list(decay(use(collect("sources", source_lane(meeting))),
                                                    Space::Private)));
  emit(procedure(reduces ? Builtin::ReduceWarps : Builtin::ShuffleWarps, std::move(operands)));
  return draft_.own_element(values);
}

Expr LoopedExchanges::active_lanes() {
  return builtin(Builtin::LanesAround, draft_.row.type, {draft_.rank()});
}

Expr LoopedExchanges::members_of(const Expr &meeting) {
  // A shuffle may read a lane that its mask leaves out.
  if (traits_of(meeting).family == Family::Shuffle)
    return active_lanes();
  return binary(Op::BitAnd, active_lanes(), cast(meeting.operands[0], draft_.row.type));
}

Variable &LoopedExchanges::collect(const std::string &name, Expr value) {
  Variable *&array = arrays_[name];
  if (array == nullptr) {
    array = &draft_.new_share(name, unqualified(value.type));
    declarations.push_back(declare(*array));
  }
  emit(assign(draft_.own_element(*array), std::move(value)));
  return *array;
}

}  // namespace cutocl::passes::derived
