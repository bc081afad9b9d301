#include "analysis/rehearsal/scenario.h"

#include "ir/walk.h"

namespace cutocl::analysis {

using namespace ir;

std::vector<Scenario> scenarios_for(Function &kernel) {
  bool reads_x = false;
  bool reads_others = false;
  for (const Function *function : call_order({&kernel}))
    for_each_expr(function->body, [&](const Expr &expr) {
      if (expr.kind == ExprKind::WorkItem && expr.work_item == WorkItem::ThreadIndex)
        (expr.index == 0 ? reads_x : reads_others) = true;
      reads_x |= expr.kind == ExprKind::Builtin && expr.effect == Effect::Thread;
    });
  if (!reads_x && !reads_others)
    return {};
  return {{.is_row_only = !reads_others, .is_whole_block = true},
          {.is_row_only = !reads_others, .is_whole_block = true, .prefers_else = true},
          {.is_square = reads_others, .is_row_only = !reads_others}};
}

}  // namespace cutocl::analysis
