#include "passes/finish/supply_operations.h"

#include "analysis/meetings.h"
#include "ir/build.h"
#include "ir/builtins.h"

#include <algorithm>

namespace cutocl::passes {

using namespace analysis;
using namespace ir;

namespace {

bool has_warp_operation(const Function *function) {
  return any_expr(function->body, [](const Expr &expr) {
    return expr.kind == ExprKind::Builtin && expr.effect == Effect::Warp;
  });
}

/// CUDA code often shuffles a variable that only the source lane has set. LLVM, in any driver,
/// takes an uninitialised argument as proof that the other lanes never get there.
void initialize_operands(Function &function, const Meetings &meetings) {
  VariableSet operands;
  for_each_expr(function.body, [&](const Expr &expr) {
    if (meetings.at(expr) != Reach::None)
      for (const Expr &operand : expr.operands)
        if (without_casts(operand).kind == ExprKind::Variable)
          operands.insert(without_casts(operand).variable);
  });
  for_each_stmt(function.body, [&](Stmt &stmt) {
    if (stmt.kind == StmtKind::Declare && !stmt.expr && operands.contains(stmt.variable) &&
        is_arithmetic(stmt.variable->type))
      stmt.expr = zero(stmt.variable->type);
  });
}

}  // namespace

void supply_operations(Module &module, Context & /*context*/) {
  const Meetings meetings(module);
  Variable &scratch = module.add(Variable{.name = std::string(kWarpScratchName),
                                          .type = array_of(scalar_type(TypeKind::ULong), 0),
                                          .storage = Storage::WarpScratch});
  for (Function *function : call_order(kernels(module))) {
    if (!meetings.in(*function))
      continue;
    initialize_operands(*function, meetings);
    for_each_expr(function->body, [&](Expr &expr) {
      if (traits_of(expr).meeting.uses_scratch)
        expr.operands.push_back(decay(use(scratch), Space::Local));
    });
    if (function->is_kernel && std::ranges::any_of(call_order({function}), has_warp_operation))
      function->attributes.emplace_back("CUTOCL_WARP_KERNEL");
  }
}

}  // namespace cutocl::passes
