#include "passes/target/allow_inlining.h"

#include "ir/walk.h"

#include <unordered_set>

namespace cutocl::passes {

void allow_inlining(ir::Module &module, Context & /*context*/, const ir::Target & /*target*/) {
  std::unordered_set<const ir::Function *> aware;
  const auto knows_thread = [&](const ir::Expr &expr) {
    return expr.kind == ir::ExprKind::WorkItem || aware.contains(expr.function) ||
           (expr.kind == ir::ExprKind::Builtin && expr.effect != ir::Effect::Pure);
  };
  for (ir::Function *function : ir::call_order(ir::kernels(module)))
    if (ir::any_expr(function->body, knows_thread)) {
      aware.insert(function);
      function->is_noinline = false;
    }
}

}  // namespace cutocl::passes
