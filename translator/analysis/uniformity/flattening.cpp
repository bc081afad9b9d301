#include "analysis/uniformity/flattening.h"

#include <algorithm>

namespace cutocl::analysis {

using namespace ir;

bool parts_near_meetings(const Function &function, const Divergence &facts,
                         const Meetings &meetings) {
  const auto diverges = [&](const Stmt *stmt) { return facts.divergent.contains(stmt); };
  bool found = !facts.partial_calls.empty();
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    found = found || (facts.partial.contains(&stmt) && meetings.in(stmt)) ||
            (stmt.expr && meetings.in_skippable_operand(*stmt.expr)) ||
            (meetings.depend_on(stmt) && stmt.kind != StmtKind::Block &&
             (diverges(&stmt) || std::ranges::any_of(jumps_out_of(stmt), diverges)));
  });
  return found;
}

bool flattens_branches(Function &kernel, const Uniformity &unflattened, const Meetings &meetings) {
  for (const auto &[instance, facts] : unflattened)
    if (parts_near_meetings(*instance.first, facts, meetings))
      return true;
  constexpr unsigned kMostBranches = 8;
  llvm::DenseMap<const Function *, unsigned> counts;  // once calls are inlined
  for (const Function *function : call_order({&kernel})) {
    unsigned count = 0;
    for_each_stmt(function->body, [&](const Stmt &stmt) {
      if (stmt.kind == StmtKind::If && !constant_value(*stmt.expr) && meetings.depend_on(stmt))
        ++count;
    });
    for_each_expr(function->body, [&](const Expr &expr) { count += counts.lookup(expr.function); });
    counts[function] = std::min(count, kMostBranches + 1);
  }
  return counts[&kernel] > kMostBranches;
}

bool must_flatten(const Stmt &stmt, const Function &function, bool kernel_flattens,
                  const Meetings &meetings, const Target &target) {
  if (!stmt.expr || constant_value(*stmt.expr))
    return false;
  if (meetings.depend_on(stmt))
    return kernel_flattens || (target.flatten_switches && stmt.kind == StmtKind::Switch);
  // A return is a branch around the meetings after it.
  return kernel_flattens && meetings.in(function) &&
         std::ranges::any_of(jumps_out_of(stmt),
                             [](const Stmt *jump) { return jump->kind == StmtKind::Return; });
}

bool must_test_last(const Stmt &loop, const Divergence &facts, const Meetings &meetings) {
  bool found = false;
  for_each_stmt(loop.body, [&](const Stmt &inner) {
    found = found || (is_loop(inner) && facts.divergent.contains(&inner) && meetings.in(inner));
  });
  return found && loop.kind != StmtKind::DoWhile;
}

}  // namespace cutocl::analysis
