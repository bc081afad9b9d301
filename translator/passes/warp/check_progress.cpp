#include "passes/warp/check_progress.h"

#include "passes/warp/rehearsal.h"

#include <algorithm>

namespace cutocl::passes::warp {

using namespace ir;

namespace {

bool is_atomic(const Expr &expr) {
  return expr.kind == ExprKind::Builtin && expr.effect == Effect::Memory &&
         expr.text.find("atom") != std::string::npos && !expr.operands.empty() &&
         is_pointer(expr.operands[0].type);
}

bool is_exchange(const Expr &atomic) { return atomic.text.find("xchg") != std::string::npos; }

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

/// Whether a round of the loop can change what the next one sees, apart from polling.
bool makes_progress(const Stmt &loop) {
  const VariableSet changed = changed_in(loop);
  const auto is_changed = [&](const Expr &expr) {
    return changed.contains(expr.variable) && expr.variable->storage == Storage::Private;
  };
  return any_expr_within(loop, [&](const Expr &expr) {
    if (modifies_operand(expr))
      return expr.op != Op::None || space_of(expr.operands[0]) != Space::Private ||
             any_expr(expr.operands[1], is_changed);
    return expr.kind == ExprKind::Call || (is_atomic(expr) && !is_poll(expr)) ||
           (expr.kind == ExprKind::Builtin && expr.text.find("clock") != std::string::npos);
  });
}

/// Whether the function also counts its arrival in the memory that it polls.
bool arrives_at(const Function &function, const Expr &poll) {
  return any_expr(function.body, [&](const Expr &expr) {
    return is_atomic(expr) && !is_poll(expr) && base_of(expr) == base_of(poll);
  });
}

void check_wait(const Function &function, const Stmt &loop, const Context &context) {
  const Expr *poll = nullptr;
  for_each_expr_within(loop, [&](const Expr &expr) { poll = is_poll(expr) ? &expr : poll; });
  if (poll == nullptr || makes_progress(loop))
    return;
  const bool is_lock = is_atomic(*poll) && is_exchange(*poll);
  if (polled_space(*poll) == Space::Local)
    context.error(function, "spin-wait", loop.location,
                  "this loop waits for another thread of its block, which an OpenCL device may "
                  "not run until the loop ends",
                  is_lock ? "update the data with atomic functions, or let the threads take turns "
                            "between calls of __syncthreads()"
                          : "hand the data over with __syncthreads()");
  else if (arrives_at(function, *poll))
    context.error(function, "grid-sync", loop.location,
                  "this loop waits for all blocks to arrive, and an OpenCL device may not run "
                  "them at the same time",
                  "split the kernel into two launches here");
  else
    context.warning(function, "spin-wait", loop.location,
                    "this loop waits for another thread, and never ends if that thread is in the "
                    "same block or in one that has not started",
                    "let one thread of a block wait, and only for a block that has started");
}

/// The convergence pass runs the arms of a branch one after the other, apart from the barriers
/// that stand directly in both.
class BranchChecker final : public Observer {
public:
  BranchChecker(const Meetings &meetings, const Context &context)
      : meetings_(meetings), context_(context) {}

  void part(const Function &function, const Stmt &stmt, Lanes taken, Lanes not_taken) override {
    if (has_barrier(stmt.body) && has_barrier(stmt.otherwise) &&
        (has_nested_barrier(stmt.body) || has_nested_barrier(stmt.otherwise)))
      context_.warning(
          function, "split-barrier", stmt.location,
          "threads wait at different barriers in the two arms of this branch; except "
          "on NVIDIA's devices, the first arm ends before the second begins",
          "move the barriers out of the branch, so that all threads reach the same one");
    if ((taken & kFirstWarp) != 0 && (not_taken & kFirstWarp) != 0 &&
        exchanges_with_whole_warp(stmt.body) && exchanges_with_whole_warp(stmt.otherwise))
      context_.warning(
          function, "split-barrier", stmt.location,
          "both arms of this branch have a warp operation that names all lanes; except "
          "on NVIDIA's devices, each sees only the lanes in its own arm",
          "move the operation out of the branch, or give each arm the mask of its lanes");
  }

private:
  [[nodiscard]] bool has_barrier(const Block &arm) const {
    return std::ranges::any_of(arm,
                               [&](const Stmt &s) { return meetings_.reach(s) == Reach::Block; });
  }

  [[nodiscard]] bool has_nested_barrier(const Block &arm) const {
    return std::ranges::any_of(arm, [&](const Stmt &stmt) {
      return !is_barrier(stmt) && meetings_.reach(stmt) == Reach::Block;
    });
  }

  static bool exchanges_with_whole_warp(const Block &arm) {
    return any_expr(arm, [](const Expr &expr) {
      return expr.kind == ExprKind::Builtin && expr.effect == Effect::Warp && !is_void(expr.type) &&
             !expr.operands.empty() && constant_value(expr.operands[0]) == kFirstWarp;
    });
  }

  const Meetings &meetings_;
  const Context &context_;
};

bool meets_in_both_arms(const Function &function, const Meetings &meetings) {
  bool found = false;
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    found = found || (meetings.in(stmt.otherwise) && meetings.in(stmt.body));
  });
  return found;
}

}  // namespace

void check_progress(Module &module, Context &context) {
  for (const Function *function : call_order(kernels(module)))
    for_each_stmt(function->body, [&](const Stmt &stmt) {
      if (is_loop(stmt) && (!stmt.expr || constant_value(*stmt.expr) != 0))
        check_wait(*function, stmt, context);
    });
  const Meetings meetings(module);
  BranchChecker checker(meetings, context);
  for (Function *kernel : kernels(module))
    if (std::ranges::any_of(call_order({kernel}),
                            [&](const Function *f) { return meets_in_both_arms(*f, meetings); }))
      for (const Scenario &scenario : scenarios_for(*kernel))
        rehearse(*kernel, scenario, meetings, checker);
}

}  // namespace cutocl::passes::warp
