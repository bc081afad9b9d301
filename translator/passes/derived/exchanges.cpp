#include "passes/derived/exchanges.h"

#include "analysis/syntax.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "passes/derived/flatten.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

TypeRef bits_type() { return scalar_type(TypeKind::ULong); }

Expr is_zero(Expr value) { return opposite(truth(std::move(value))); }

Expr code(char letter) { return integer(letter); }

}  // namespace

Block Exchanges::lower(Block flat) {
  for (Stmt &stmt : flat) {
    if (meeting_of(stmt) == nullptr) {
      out_.push_back(std::move(stmt));
      continue;
    }
    Expr &meeting = *stmt.expr;
    const BuiltinTraits &traits = traits_of(meeting);
    // Operands are used more than once, and some only after the others have arrived.
    for (Expr &operand : meeting.operands)
      if (!analysis::is_harmless(operand)) {
        Variable &saved = new_local(draft_.module, "operand", operand.type);
        out_.push_back(declare(saved, std::exchange(operand, use(saved))));
      }
    if (is_void(meeting.type)) {
      wait(meeting);
      continue;
    }
    out_.push_back(declare(*stmt.variable, cast(result_of(meeting), meeting.type)));
    if (traits.meeting.uses_scratch && traits.meeting.outcome != Outcome::SameInBlock)
      withdraw();
  }
  return std::move(out_);
}

Expr Exchanges::result_of(const Expr &meeting) {
  const BuiltinTraits &traits = traits_of(meeting);
  if (meeting.builtin == Builtin::ActiveMask)
    return active_lanes();
  if (traits.family == Family::Vote)
    return traits.meeting.outcome == Outcome::SameInBlock ? block_vote(meeting)
                                                          : warp_vote(meeting);
  return traits.family == Family::Shuffle ? shuffle(meeting) : over_members(meeting);
}

Expr Exchanges::block_vote(const Expr &meeting) {
  Expr vote = truth(meeting.operands[0]);
  if (meeting.builtin == Builtin::BlockAll)
    return is_zero(count(meeting, opposite(std::move(vote))));
  Expr total = count(meeting, std::move(vote));
  const bool counts =
      meeting.builtin == Builtin::BlockCount || meeting.builtin == Builtin::NamedCount;
  return counts ? total : truth(std::move(total));
}

Expr Exchanges::warp_vote(const Expr &meeting) {
  const auto [members, lanes] = ballot(meeting, truth(meeting.operands[1]));
  switch (meeting.builtin) {
  case Builtin::WarpAny:
    return truth(lanes);
  case Builtin::WarpAll:
    return binary(Op::Equal, lanes, members);
  case Builtin::WarpAgree:
    return binary(Op::Or, binary(Op::Equal, lanes, members), is_zero(lanes));
  default:
    return lanes;
  }
}

Expr Exchanges::shuffle(const Expr &meeting) {
  std::vector<Expr> operands = {offers(), draft_.rank(),
                                offer(meeting, bits_of(meeting.operands[1]))};
  const bool reduces = is_reduction(meeting);
  llvm::append_range(operands, reduces ? steps_of(meeting) : list(source_lane(meeting)));
  return builtin(reduces ? Builtin::ReduceOffers : Builtin::Offered, meeting.type,
                 std::move(operands));
}

Expr Exchanges::source_lane(const Expr &shuffle) const {
  const char mode = shuffle.builtin == Builtin::Shuffle       ? 'i'
                    : shuffle.builtin == Builtin::ShuffleUp   ? 'u'
                    : shuffle.builtin == Builtin::ShuffleDown ? 'd'
                                                              : 'x';
  return builtin(Builtin::SourceLane, draft_.row.type,
                 {code(mode), draft_.rank(), shuffle.operands[2], shuffle.operands[3]});
}

bool Exchanges::is_reduction(const Expr &shuffle) {
  return shuffle.builtin == Builtin::ShuffleReduceDown ||
         shuffle.builtin == Builtin::ShuffleReduceXor;
}

std::vector<Expr> Exchanges::steps_of(const Expr &reduction) {
  return {reduction.operands[2], boolean(reduction.builtin == Builtin::ShuffleReduceDown),
          reduction.operands[3], reduction.operands[4]};
}

Expr Exchanges::over_members(const Expr &meeting) {
  const Expr &value = meeting.operands[1];
  if (traits_of(meeting).family == Family::Match) {
    const Expr members = offer(meeting, bits_of(value));
    return builtin(
        Builtin::MatchOffers, meeting.type,
        {offers(), draft_.rank(), members, boolean(meeting.builtin == Builtin::MatchAll)});
  }
  const Operation operation = traits_of(meeting).operation;
  const char letter = operation == Operation::Add   ? '+'
                      : operation == Operation::Min ? '<'
                      : operation == Operation::Max ? '>'
                      : operation == Operation::And ? '&'
                      : operation == Operation::Or  ? '|'
                                                    : '^';
  // As longs, signed and unsigned values compare alike.
  const TypeRef wide = scalar_type(TypeKind::Long);
  const Expr members = offer(meeting, bits_of(cast(value, wide)));
  return builtin(Builtin::FoldOffers, wide, {offers(), draft_.rank(), members, code(letter)});
}

void Exchanges::emit(Expr effect) { out_.push_back(evaluate(std::move(effect))); }

Expr Exchanges::offers() const {
  return cast(use(*draft_.scratch()), pointer_to(bits_type(), Space::Local));
}

Expr Exchanges::bits_of(Expr value) {
  return builtin(Builtin::BitsOf, bits_type(), list(std::move(value)));
}

}  // namespace cutocl::passes::derived
