#include "passes/finish/pin_restored_pointers.h"

#include "ir/walk.h"

#include <llvm/ADT/DenseSet.h>

namespace cutocl::passes {

void pin_restored_pointers(ir::Module &module, Context & /*context*/) {
  for (ir::Function *function : ir::call_order(ir::kernels(module))) {
    if (!function->has_stack)
      continue;
    llvm::DenseSet<ir::Variable *> restored, in_memory;
    ir::for_each_expr(function->body, [&](const ir::Expr &expr) {
      if (expr.kind == ir::ExprKind::AddressOf)
        in_memory.insert(expr.operands[0].variable);
      else if (expr.kind == ir::ExprKind::Assign && expr.type->space == ir::Space::Private &&
               expr.operands[1].kind == ir::ExprKind::Member)
        restored.insert(expr.operands[0].variable);
    });
    for (ir::Variable *variable : restored)
      if (variable != nullptr && !in_memory.contains(variable))
        variable->type = ir::with_qualifiers(variable->type, false, true);
  }
}

}  // namespace cutocl::passes
