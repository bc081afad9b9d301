#include "passes/target/support.h"

#include "analysis/meetings.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "passes/target/converge/workarounds.h"

#include <algorithm>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

bool has_warp_operation(const Function *function) {
  return any_expr(function->body, [](const Expr &expr) {
    return expr.kind == ExprKind::Builtin && expr.effect == Effect::Warp;
  });
}

}  // namespace

void supply_operations(Module &module, Context & /*context*/) {
  const Meetings meetings(module);
  Variable &scratch = module.add(Variable{.name = "scratch",
                                          .type = array_of(scalar_type(TypeKind::ULong), 0),
                                          .storage = Storage::WarpScratch});
  for (Function *function : call_order(kernels(module))) {
    if (!meetings.in(*function))
      continue;
    initialize_operands(*function, meetings);
    if (function->is_kernel)
      spare_unrolling(*function, meetings);
    for_each_expr(function->body, [&](Expr &expr) {
      if (traits_of(expr).meeting.uses_scratch)
        expr.operands.push_back(decay(use(scratch), Space::Local));
    });
    if (function->is_kernel && std::ranges::any_of(call_order({function}), has_warp_operation))
      function->attributes.emplace_back("CUTOCL_WARP_KERNEL");
  }
}

}  // namespace cutocl::passes::warp
