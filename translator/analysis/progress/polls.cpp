#include "analysis/progress/polls.h"

#include "analysis/polling.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

Nodes given_values(Node node, const Dependence &flow) {
  Nodes sources = flow.sources_of(node);
  std::erase_if(sources, [](Node source) { return traits_of(*source).family == Family::Atomic; });
  return sources;
}

bool expects_what_it_saw(Node swap, const Scope &loop, const Dependence &flow) {
  return llvm::all_of(flow.sources_of(swap[1], loop), [&](Node source) {
    return is_access(*source) && flow.is_same_place(source, swap);
  });
}

PollKind kind_of_atomic(Node atomic, const Scope &loop, const Dependence &flow) {
  if (operation_of(*atomic) == Operation::CompareExchange)
    return expects_what_it_saw(atomic, loop, flow) ? PollKind::Swap : PollKind::Lock;
  if (operation_of(*atomic) == Operation::Exchange)
    return PollKind::Lock;
  return direction_of(atomic, flow) != 0 ? PollKind::Count : PollKind::Read;
}

bool hides_polls(Node node, const Dependence &flow) {
  return node->kind == ExprKind::Call && flow.code.callee(node) == nullptr &&
         !records_fault(*node->function) &&
         llvm::any_of(call_order({node->function}),
                      [](const Function *each) { return any_expr(each->body, reads_afresh); });
}

/// Whether the threads that run either of two scopes meet between them.
bool meet_between(const Scope &earlier, const Scope &later, bool as_block, const Dependence &flow) {
  const auto is_between = [&](Node node) {
    if (node->effect != Effect::Barrier && (as_block || node->effect != Effect::Warp))
      return false;
    const Scope *around = node.scope->outer;
    while (around->outer != nullptr && around->condition() == nullptr)
      around = around->outer;
    return earlier.last < node.scope->first && node.scope->first < later.first &&
           around->holds(earlier) && around->holds(later);
  };
  return !exclude_each_other(earlier, later) &&
         !flow.code.nodes_in(flow.code.kernel(), is_between).empty();
}

/// Whether the write fills or clears the memory, in another phase of the kernel than the loop.
bool is_in_other_phase(Node write, const Scope &loop, const Dependence &flow) {
  if (!modifies_operand(*write) ||
      (write[0]->type->is_volatile && space_of(*write[0]) == Space::Global))
    return false;
  // One lane may hold a lock while its warp meets.
  return meet_between(*write.scope, loop, false, flow) ||
         meet_between(loop, *write.scope, true, flow);
}

/// The host may give a kernel one flag under two names.
bool may_signal_by_other_name(Node write, Node poll, const Dependence &flow) {
  const Node target = target_of(write);
  return operation_of(*write) == Operation::Exchange && reads_afresh(*target) &&
         reads_afresh(*poll) && is_constant_value(operand_of(write), flow) &&
         flow.is_through_argument(target) && flow.is_through_argument(poll);
}

}  // namespace

std::vector<Poll> polls_among(const Nodes &nodes, const Scope &loop, const Dependence &flow) {
  const bool reloads =
      !flow.code.nodes_in(loop, [](Node node) { return forgets_loads(*node); }).empty();
  std::vector<Poll> polls;
  for (const Node node : nodes)
    if (traits_of(*node).family == Family::Atomic)
      polls.push_back({kind_of_atomic(node, loop, flow), node});
    else if (reads_afresh(*node) ||
             (reloads && is_access(*node) && !rivals_of(node, loop, flow).empty()))
      polls.push_back({PollKind::Read, node});
    else if (hides_polls(node, flow))
      polls.push_back({PollKind::Hidden, node});
  return polls;
}

Operation operation_of(const Expr &write) {
  switch (write.op) {
  case Op::None:
    return write.kind == ExprKind::Assign ? Operation::Exchange : traits_of(write).operation;
  case Op::Add:
  case Op::PreIncrement:
  case Op::PostIncrement:
    return Operation::Add;
  case Op::Subtract:
  case Op::PreDecrement:
  case Op::PostDecrement:
    return Operation::Subtract;
  case Op::BitOr:
    return Operation::Or;
  default:
    return Operation::None;
  }
}

Node operand_of(Node write) {
  return write->operands.size() > 1 ? write[write->operands.size() - 1] : write;
}

int direction_of(Node write, const Dependence &flow) {
  const Operation operation = operation_of(*write);
  if (operation != Operation::Add && operation != Operation::Subtract)
    return operation == Operation::Increment ? 1 : operation == Operation::Decrement ? -1 : 0;
  const auto sign_of = [](Node amount) {
    if (amount->kind == ExprKind::Real)
      return (amount->real > 0) - (amount->real < 0);
    const std::int64_t value = constant_value(*amount).value_or(amount->op == Op::Negate ? -1 : 1);
    // An unsigned sum goes down by wrapping around.
    return value == 0 ? 0 : static_cast<std::int32_t>(value) < 0 ? -1 : 1;
  };
  const Nodes amounts = flow.sources_of(operand_of(write));
  if (amounts.empty() || !llvm::all_equal(llvm::map_range(amounts, sign_of)))
    return 0;
  return sign_of(amounts[0]) * (operation == Operation::Add ? 1 : -1);
}

Nodes rivals_of(Node poll, const Scope &loop, const Dependence &flow) {
  Nodes rivals;
  for (const Node write : flow.writes)
    if (write != poll &&
        (flow.may_overlap(target_of(write), poll) || may_signal_by_other_name(write, poll, flow)) &&
        !is_in_other_phase(write, loop, flow))
      rivals.push_back(write);
  return rivals;
}

bool is_same_value(Node a, Node b, const Dependence &flow) {
  const Nodes ours = given_values(a, flow), theirs = given_values(b, flow);
  const auto is_like_first = [&](Node source) {
    if (const std::optional<std::int64_t> constant = constant_value(*source))
      return constant == constant_value(*ours[0]);
    if (source->kind == ExprKind::Member && ours[0]->kind == ExprKind::Member)
      return Dependence::cell_of(source) == Dependence::cell_of(ours[0]);
    return same_expr(*source, *ours[0]);
  };
  return !ours.empty() && !theirs.empty() && llvm::all_of(ours, is_like_first) &&
         llvm::all_of(theirs, is_like_first);
}

bool is_constant_value(Node node, const Dependence &flow) {
  const Nodes sources = given_values(node, flow);
  return !sources.empty() &&
         llvm::all_of(sources, [](Node source) { return constant_value(*source).has_value(); });
}

bool is_other_constant(Node a, Node b, const Dependence &flow) {
  // Casts are not followed, so -1 and its unsigned twin must not differ.
  const auto low_bits = [](Node source) {
    return static_cast<std::uint16_t>(*constant_value(*source));
  };
  if (!is_constant_value(a, flow) || !is_constant_value(b, flow))
    return false;
  const Nodes theirs = given_values(b, flow);
  return llvm::none_of(given_values(a, flow), [&](Node ours) {
    return llvm::is_contained(llvm::map_range(theirs, low_bits), low_bits(ours));
  });
}

}  // namespace cutocl::analysis
