#include "analysis/progress/waits.h"

#include "ir/builtins.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

bool mentions_any(const Dependence::Exprs &exprs, const VariableSet &variables) {
  return llvm::any_of(exprs, [&](const Expr *root) {
    return any_expr(*root, [&](const Expr &expr) { return variables.contains(expr.variable); });
  });
}

/// The private variables that each round takes further, from the value that they had.
VariableSet counters_of(const Stmt &loop, const Dependence &round) {
  VariableSet declared, counters;
  for_each_stmt(loop.body, [&](const Stmt &stmt) { declared.insert(stmt.variable); });
  for (const Dependence::Step &step : round.steps) {
    const auto sets_it = [&](const Expr &expr) {
      return modifies_operand(expr) && root_variable(expr.operands[0]) == step.target;
    };
    if (step.effect != nullptr && sets_it(*step.effect) && step.target != nullptr &&
        step.target->storage == Storage::Private && !declared.contains(step.target) &&
        mentions_any(round.slice({step.value}, false), {step.target}) &&
        in_every_round(loop, sets_it))
      counters.insert(step.target);
  }
  return counters;
}

/// Whether the poll looks at another place in each round.
bool moves_on(const Poll &poll, const Dependence &round, const VariableSet &counters) {
  Dependence::Exprs address = {poll.at};
  if (poll.at->kind == ExprKind::Builtin)
    address = {poll.at->operands.data()};
  return mentions_any(round.slice(address, false), counters);
}

/// Whether a counter that can end the loop also picks what it works on.
bool works_through_data(const Stmt &loop, const Dependence &round, const VariableSet &counters) {
  Dependence::Exprs picks;
  for_each_expr_within(loop, [&](const Expr &expr) {
    if (expr.kind == ExprKind::Index || expr.kind == ExprKind::Deref || expr.kind == ExprKind::Call)
      picks.push_back(&expr);
  });
  picks = round.slice(picks, false);
  return llvm::any_of(counters, [&](const Variable *counter) {
    return mentions_any(round.exits, {counter}) && mentions_any(picks, {counter});
  });
}

bool is_same_place(const Expr &lvalue, const Expr &pointer) {
  const Expr &address = without_casts(pointer);
  if (address.kind == ExprKind::AddressOf)
    return same_expr(lvalue, address.operands[0]);
  return lvalue.kind == ExprKind::Deref && same_expr(without_casts(lvalue.operands[0]), address);
}

/// Whether the loop takes back what the poll adds, as one that tries a semaphore does.
bool is_undone(const Poll &poll, const Stmt &loop) {
  return !poll.at->operands.empty() && any_expr_within(loop, [&](const Expr &expr) {
    return &expr != poll.at && expr.kind == poll.at->kind && !expr.operands.empty() &&
           (expr.kind == ExprKind::Call || traits_of(expr).family == Family::Atomic) &&
           same_expr(expr.operands[0], poll.at->operands[0]);
  });
}

template <class Visit> void for_each_loop(const Function &function, const Visit &visit) {
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    if (is_loop(stmt) && (!stmt.expr || constant_value(*stmt.expr) != 0))
      visit(stmt);
  });
}

}  // namespace

std::vector<Poll> Waits::awaited(const Stmt &loop, const Dependence &round) const {
  Dependence::Exprs deciding = round.exits;
  llvm::append_range(deciding, round.continues);
  std::vector<Poll> polls = polls_.in(round.slice(deciding, true), round);
  const auto swaps = [&](const Expr &expr) {
    return llvm::any_of(
        polls, [&](const Poll &poll) { return poll.at == &expr && poll.kind == PollKind::Swap; });
  };
  const bool takes_lock =
      llvm::is_contained(llvm::map_range(polls, std::mem_fn(&Poll::kind)), PollKind::Lock);
  if (!takes_lock && in_every_round(loop, swaps))
    return {};
  llvm::erase_if(polls, [&](const Poll &poll) {
    return poll.kind == PollKind::Count && !is_undone(poll, loop);
  });
  return polls;
}

/// Whether the loop itself writes the polled place, and not only in answer to what it finds.
bool Waits::is_own_doing(const Poll &poll, const Dependence &round) const {
  const auto depend_on_polls = [&](const Dependence::Exprs &conditions) {
    return !polls_.in(round.slice(conditions, true), round).empty();
  };
  return is_lvalue(*poll.at) && !depend_on_polls(round.continues) &&
         llvm::any_of(round.steps, [&](const Dependence::Step &step) {
           const auto writes_it = [&](const Expr &expr) {
             return modifies_operand(expr) ? same_expr(expr.operands[0], *poll.at)
                                           : traits_of(expr).family == Family::Atomic &&
                                                 is_same_place(*poll.at, expr.operands[0]);
           };
           return any_expr(step.effect != nullptr ? *step.effect : *step.value, writes_it) &&
                  !depend_on_polls(step.conditions);
         });
}

std::vector<Wait> Waits::by_goto(const Function &function) const {
  std::vector<Wait> waits;
  llvm::StringSet<> labels;
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    if (stmt.kind == StmtKind::Label)
      labels.insert(stmt.text);
    if (stmt.kind != StmtKind::Goto || !labels.contains(stmt.text))
      return;
    const Dependence whole(function.body);
    const std::vector<Poll> polls = polls_.in(whole.slice(whole.exits, true), whole);
    const auto likeliest = std::ranges::max_element(polls, {}, &Poll::kind);
    if (likeliest != polls.end() && likeliest->kind >= PollKind::Read)
      waits.push_back({&stmt, *likeliest});
  });
  return waits;
}

llvm::DenseSet<const Stmt *> Waits::may_spin(const Function &function) const {
  llvm::DenseSet<const Stmt *> loops;
  for_each_loop(function, [&](const Stmt &loop) {
    if (polls_.any_in(loop) && !awaited(loop, Dependence(loop)).empty())
      loops.insert(&loop);
  });
  for (const Wait &wait : by_goto(function))
    loops.insert(wait.loop);
  return loops;
}

std::vector<Wait> Waits::in(const Function &function, const Meetings &meetings) const {
  std::vector<Wait> waits = by_goto(function);
  for_each_loop(function, [&](const Stmt &loop) {
    if (!polls_.any_in(loop))
      return;
    const Dependence round(loop);
    std::vector<Poll> polls = awaited(loop, round);
    if (polls.empty())
      return;
    const VariableSet counters = counters_of(loop, round);
    if (works_through_data(loop, round, counters))
      return;
    llvm::erase_if(polls, [&](const Poll &poll) {
      // All threads of the block run between two of its barriers.
      return (poll.space == Space::Local && poll.kind == PollKind::Read &&
              meetings.reach(loop) == Reach::Block) ||
             moves_on(poll, round, counters) || is_own_doing(poll, round);
    });
    if (!polls.empty())
      waits.push_back({&loop, *std::ranges::max_element(polls, {}, &Poll::kind)});
  });
  return waits;
}

}  // namespace cutocl::analysis
