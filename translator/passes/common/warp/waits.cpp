#include "passes/common/warp/waits.h"

#include "analysis/rehearsal/rehearsal.h"
#include "ir/builtins.h"

#include <algorithm>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

bool is_atomic(const Expr &expr) { return traits_of(expr).family == Family::Atomic; }

bool is_exchange(const Expr &expr) {
  const Operation operation = traits_of(expr).operation;
  return operation == Operation::Exchange || operation == Operation::CompareExchange;
}

/// Whether the node reads memory afresh, and leaves it alone for as long as it has to wait.
bool is_poll(const Expr &expr) {
  if (is_atomic(expr))
    return is_exchange(expr) || constant_value(expr.operands.back()) == 0;
  return is_lvalue(expr) && expr.type->is_volatile && space_of(expr) != Space::Private;
}

Space polled_space(const Expr &poll) {
  return is_atomic(poll) ? poll.operands[0].type->space : space_of(poll);
}

/// The variable or pointer through which memory is reached.
const Variable *base_of(const Expr &expr) {
  if (expr.kind == ExprKind::Variable || expr.operands.empty())
    return expr.variable;
  return base_of(expr.operands[0]);
}

/// The variables that the statement declares or changes, other than those in memory.
VariableSet set_in(const Stmt &stmt) {
  VariableSet variables;
  for (const Variable *changed : changed_in(stmt))
    if (changed->storage == Storage::Private)
      variables.insert(changed);
  for_each_within(stmt, [&](const Stmt &inner) {
    if (inner.kind == StmtKind::Declare)
      variables.insert(inner.variable);
  });
  return variables;
}

/// The variables that bear on when the loop ends; a delay that grows in each round does not.
VariableSet deciding_variables(const Stmt &loop) {
  VariableSet deciding;
  for (size_t known = -1; std::exchange(known, deciding.size()) != deciding.size();)
    for_each_within(loop, [&](const Stmt &stmt) {
      bool decides = &stmt == &loop;
      for_each_within(stmt, [&](const Stmt &inner) {
        decides |= is_jump(inner) || inner.kind == StmtKind::Goto;
      });
      for (const Variable *variable : set_in(stmt))
        decides |= deciding.contains(variable);
      if (decides && stmt.expr)
        for_each_expr(*stmt.expr, [&](const Expr &expr) {
          if (expr.kind == ExprKind::Variable)
            deciding.insert(expr.variable);
        });
    });
  return deciding;
}

/// Whether the operation counts or times something.
bool advances(const Expr &expr) {
  return (is_atomic(expr) && !is_poll(expr)) || traits_of(expr).family == Family::Clock;
}

/// Whether a call may change more than the function's own variables.
bool has_lasting_effect(const Function *function) {
  bool has_assembly = false;
  for_each_stmt(function->body,
                [&](const Stmt &stmt) { has_assembly |= stmt.kind == StmtKind::Asm; });
  return has_assembly || any_expr(function->body, [](const Expr &expr) {
           if (!modifies_operand(expr))
             return advances(expr) || is_exchange(expr);
           const Variable *target = root_variable(expr.operands[0]);
           return target == nullptr || target->storage != Storage::Private;
         });
}

/// Whether a round of the loop can change what the next one sees, apart from polling.
bool makes_progress(const Stmt &loop) {
  const VariableSet set = set_in(loop);
  const VariableSet deciding = deciding_variables(loop);
  const auto reads_set = [&](const Expr &value) {
    return any_expr(value, [&](const Expr &expr) { return set.contains(expr.variable); });
  };
  return any_expr_within(loop, [&](const Expr &expr) {
    if (modifies_operand(expr)) {
      const Variable *target = root_variable(expr.operands[0]);
      return target == nullptr || !set.contains(target) ||
             (deciding.contains(target) && (expr.op != Op::None || reads_set(expr.operands[1])));
    }
    // A compare-and-swap that expects what it has just seen fails only if another has succeeded.
    if (is_exchange(expr))
      return expr.operands.size() == 3 && reads_set(expr.operands[1]);
    if (expr.kind == ExprKind::Call)
      return std::ranges::any_of(call_order({expr.function}), has_lasting_effect);
    return advances(expr);
  });
}

/// Whether the function also counts its arrival in the memory that it polls.
bool arrives_at(const Function &function, const Expr &poll) {
  return any_expr(function.body, [&](const Expr &expr) {
    return is_atomic(expr) && !is_poll(expr) && base_of(expr) == base_of(poll);
  });
}

/// Whether the kernel itself stores to the place that it polls, and each block does so alike.
bool is_signalled_in_block(const Function &function, const Expr &poll) {
  const auto names_block = [](const Expr &expr) {
    return expr.kind == ExprKind::WorkItem && expr.work_item == WorkItem::BlockIndex;
  };
  const bool blocks_are_alike =
      function.is_kernel && !any_expr(function.body, [&](const Expr &expr) {
        return names_block(expr) || is_atomic(expr) || expr.kind == ExprKind::Call;
      });
  return (blocks_are_alike || any_expr(poll, names_block)) &&
         any_expr(function.body, [&](const Expr &expr) {
           return modifies_operand(expr) && same_expr(expr.operands[0], poll);
         });
}

/// Whether one thread of each block runs the statement, as far as rehearsals show.
bool has_one_thread(Function &kernel, const Stmt &stmt, const Meetings &meetings) {
  struct Census final : Observer {
    const Stmt *watched = nullptr;
    Lanes seen = 0;
    void enter(const Stmt &entered, Lanes active) override {
      seen |= &entered == watched ? active : 0;
    }
  };
  bool was_seen = false;
  for (const Scenario &scenario : scenarios_for(kernel)) {
    Census census;
    census.watched = &stmt;
    rehearse(kernel, scenario, meetings, census);
    if (std::popcount(census.seen) > 1)
      return false;
    was_seen |= census.seen != 0;
  }
  return was_seen;
}

/// What the loop polls, if it does nothing else.
const Expr *awaited_by(const Stmt &loop) {
  if (!is_loop(loop) || (loop.expr && constant_value(*loop.expr) == 0))
    return nullptr;
  const Expr *poll = nullptr;
  const auto note = [&](const Expr &expr) { poll = is_poll(expr) ? &expr : poll; };
  for_each_expr_within(loop, [&](const Expr &expr) {
    note(expr);
    if (expr.kind == ExprKind::Call)
      for (const Function *callee : call_order({expr.function}))
        for_each_expr(callee->body, note);
  });
  return poll != nullptr && !makes_progress(loop) ? poll : nullptr;
}

}  // namespace

void check_waits(Function &kernel, const Meetings &meetings, const Context &context) {
  for (const Function *function : call_order({&kernel}))
    for_each_stmt(function->body, [&](const Stmt &loop) {
      const Expr *poll = awaited_by(loop);
      // Whoever holds a lock is running, so a block may wait for it.
      if (poll == nullptr ||
          (is_exchange(*poll) && polled_space(*poll) == Space::Global &&
           !arrives_at(*function, *poll) && has_one_thread(kernel, loop, meetings)))
        return;
      if (polled_space(*poll) == Space::Local || is_signalled_in_block(*function, *poll))
        context.error(*function, "spin-wait", loop.location,
                      "this loop waits for another thread of its block, which an OpenCL device may "
                      "not run until the loop ends",
                      is_exchange(*poll)
                          ? "update the data with atomic functions, or let the threads take turns "
                            "between calls of __syncthreads()"
                          : "hand the data over with __syncthreads()");
      else if (arrives_at(*function, *poll))
        context.error(*function, "grid-sync", loop.location,
                      "this loop waits for all blocks to arrive, and an OpenCL device may not run "
                      "them at the same time",
                      "split the kernel into two launches here");
      // A library such as CUB knows in which order its blocks start.
      else if (!loop.location.file || !loop.location.file->is_system)
        context.warning(
            *function, "spin-wait", loop.location,
            "this loop waits for another thread, and never ends if that thread is in the "
            "same block or in one that has not started",
            "let one thread of a block wait, and only for a block that has started");
    });
}

}  // namespace cutocl::passes::warp
