#include "analysis/progress/block_locks.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

bool is_index(Node node, WorkItem which) {
  return node->kind == ExprKind::WorkItem && node->work_item == which;
}

/// The truth of a value in all threads but the first of each row.
std::optional<bool> truth_in_other_threads(Node value, const Dependence &flow, unsigned depth = 0) {
  constexpr unsigned kDeepest = 8;  // a variable may be made from itself
  const Nodes sources = flow.sources_of(value);
  if (sources.size() != 1 || depth > kDeepest)
    return std::nullopt;
  const Node node = sources[0];
  if (is_index(node, WorkItem::ThreadIndex))
    return true;
  const auto of = [&](size_t i) { return truth_in_other_threads(node[i], flow, depth + 1); };
  const auto compares_with = [&](size_t i, std::int64_t constant) {
    return constant_value(*node[i]) == constant;
  };
  std::optional<bool> truth;
  if (node->op == Op::And || node->op == Op::Or)
    return of(0) == (node->op == Op::Or) || of(1) == (node->op == Op::Or)
               ? std::optional(node->op == Op::Or)
               : std::nullopt;
  if (node->op == Op::Not || (is_comparison(*node) && compares_with(1, 0) && node->op != Op::Less &&
                              node->op != Op::GreaterEqual))
    truth = of(0);
  else if ((node->op == Op::Equal || node->op == Op::NotEqual) && compares_with(0, 0))
    truth = of(1);
  const bool is_same_way = node->op == Op::NotEqual || node->op == Op::Greater;
  return truth ? std::optional(*truth == is_same_way) : std::nullopt;
}

/// Whether all other threads take this arm of the branch that the scope stands in.
std::optional<bool> has_other_threads(const Scope &scope, const Dependence &flow) {
  if (!scope.outer->is(StmtKind::If))
    return std::nullopt;
  const auto truth = truth_in_other_threads({scope.outer->condition(), scope.outer}, flow);
  return truth ? std::optional(*truth != scope.is_otherwise) : std::nullopt;
}

/// Whether only blocks that have been through the loop come to the write.
bool follows_in_same_block(const Scope &write, const Scope &loop, const Dependence &flow) {
  for (const Scope *scope = &write; !scope->holds(loop); scope = scope->outer)
    if (scope->condition() != nullptr &&
        llvm::any_of(flow.slice({scope->condition(), scope}, flow.code.kernel()),
                     [](Node node) { return is_index(node, WorkItem::BlockIndex); }))
      return false;
  return write.first > loop.first && !exclude_each_other(write, loop);
}

}  // namespace

bool takes_global_lock(const std::vector<Poll> &polls, const Scope &loop, const Motion &motion,
                       const Dependence &flow) {
  const auto lock = llvm::find_if(polls, [](const Poll &p) { return p.kind == PollKind::Lock; });
  if (lock == polls.end() || space_of_access(*lock->at) != Space::Global)
    return false;
  const auto is_free = [&](Node node) {
    const bool looks = llvm::is_contained(llvm::map_range(polls, std::mem_fn(&Poll::at)), node);
    return looks && flow.is_same_place(node, lock->at) ? std::optional(false) : std::nullopt;
  };
  Nodes releases = rivals_of(lock->at, loop, flow);
  std::erase_if(releases, [&](Node write) {
    return operation_of(*write) == operation_of(*lock->at) &&
           is_same_value(operand_of(write), operand_of(lock->at), flow);
  });
  const auto gives_it_back = [&](Node write) {
    return (motion.moves(lock->at) || flow.is_same_place(target_of(write), lock->at)) &&
           follows_in_same_block(*write.scope, loop, flow);
  };
  return !may_go_round(flow, loop, {.truth = is_free}) && !releases.empty() &&
         llvm::all_of(releases, gives_it_back);
}

bool has_one_thread(const Scope &loop, const Dependence &flow) {
  const auto has_rows = [](Node node) {
    return is_index(node, WorkItem::ThreadIndex) && node->index > 0;
  };
  if (!flow.code.nodes_in(flow.code.kernel(), has_rows).empty())
    return false;
  const auto sends_others_away = [&](const Scope *jump) {
    return jump->is(StmtKind::Return) && jump->first < loop.first &&
           has_other_threads(*jump, flow) == true && jump->outer->outer == jump->body;
  };
  for (const Scope *scope = &loop; scope->outer != nullptr; scope = scope->outer)
    if ((scope->stmt != nullptr && has_other_threads(*scope, flow) == false) ||
        llvm::any_of(scope->outer->jumps, sends_others_away))
      return true;
  return false;
}

}  // namespace cutocl::analysis
