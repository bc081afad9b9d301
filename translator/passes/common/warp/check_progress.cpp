#include "passes/common/warp/check_progress.h"

#include "analysis/rehearsal/rehearsal.h"
#include "passes/common/warp/waits.h"

#include <algorithm>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

/// The convergence pass runs the arms of a branch one after the other, apart from the barriers
/// that stand directly in both.
class BranchChecker final : public Observer {
public:
  BranchChecker(const Scenario &scenario, const Meetings &meetings, const Context &context)
      : scenario_(scenario), meetings_(meetings), context_(context) {}

  void part(const Function &function, const Stmt &stmt, Lanes taken, Lanes not_taken) override {
    if (has_barrier(stmt.body) && has_barrier(stmt.otherwise) &&
        (has_nested_barrier(stmt.body) || has_nested_barrier(stmt.otherwise)))
      context_.warning(
          function, "split-barrier", stmt.location,
          "threads wait at different barriers in the two arms of this branch; except "
          "on NVIDIA's devices, the first arm ends before the second begins",
          "move the barriers out of the branch, so that all threads reach the same one");
    // In a block of unknown width there is no telling which threads share a warp.
    if (scenario_.is_whole_block && (taken & kFirstWarp) != 0 && (not_taken & kFirstWarp) != 0 &&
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

  const Scenario &scenario_;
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
  const Meetings meetings = Meetings::indexed(module);
  for (Function *kernel : kernels(module))
    check_waits(*kernel, meetings, context);
  for (Function *kernel : kernels(module))
    if (std::ranges::any_of(call_order({kernel}),
                            [&](const Function *f) { return meets_in_both_arms(*f, meetings); }))
      for (const Scenario &scenario : scenarios_for(*kernel)) {
        BranchChecker checker(scenario, meetings, context);
        rehearse(*kernel, scenario, meetings, checker);
      }
}

}  // namespace cutocl::passes::warp
