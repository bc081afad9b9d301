#include "analysis/kernel/struct_copies.h"

#include "analysis/syntax.h"
#include "ir/walk.h"

namespace cutocl::analysis {
namespace {

bool is_own_object(const ir::Expr &expr) {
  const ir::Variable *root = ir::is_lvalue(expr) ? ir::root_variable(expr) : nullptr;
  return root && root->storage == ir::Storage::Private;
}

bool makes_own_value(const ir::Expr &expr) {
  if (expr.kind == ir::ExprKind::Conditional)
    return makes_own_value(expr.operands[1]) || makes_own_value(expr.operands[2]);
  return expr.kind == ir::ExprKind::Aggregate || is_own_object(expr);
}

bool reassigns_struct(const ir::Expr &expr) {
  return expr.kind == ir::ExprKind::Assign && is_record(expr.operands[0].type) &&
         is_own_object(expr.operands[0]) && makes_own_value(expr.operands[1]);
}

}  // namespace

bool reassigns_structs_in_loops(ir::Function &kernel) {
  bool found = false;
  for (const ir::Function *function : ir::call_order({&kernel}))
    ir::for_each_stmt(function->body, [&](const ir::Stmt &stmt) {
      found =
          found || (is_loop(stmt) && (ir::any_expr(stmt.body, reassigns_struct) ||
                                      (stmt.step && ir::any_expr(*stmt.step, reassigns_struct))));
    });
  return found;
}

}  // namespace cutocl::analysis
