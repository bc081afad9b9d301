#include "passes/target/pocl/macros.h"

#include "analysis/meetings.h"

#include <algorithm>

namespace cutocl::passes::pocl {

using namespace analysis;
using namespace ir;

namespace {

bool is_shared_address(const Expr &expr) {
  if (expr.kind != ExprKind::AddressOf && expr.kind != ExprKind::Decay)
    return false;
  const Variable *variable = root_variable(expr.operands[0]);
  return variable != nullptr && variable->storage == Storage::Shared;
}

bool lends_shared_variable(const Function *kernel) {
  return any_expr(kernel->body, is_shared_address) &&
         any_expr(kernel->body, [](const Expr &expr) { return expr.kind == ExprKind::Call; });
}

bool may_skip_meeting(const Block &block, const Meetings &meetings) {
  bool may_have_left = false;
  return std::ranges::any_of(block, [&](const Stmt &stmt) {
    const bool is_plain = stmt.kind == StmtKind::Evaluate || stmt.kind == StmtKind::Declare ||
                          stmt.kind == StmtKind::Return;
    if (meetings.in(stmt) && (may_have_left || !is_plain))
      return true;
    may_have_left = may_have_left || !jumps_out_of(stmt).empty();
    return false;
  });
}

}  // namespace

void spare_unrolling(Module &module, Context & /*context*/) {
  constexpr size_t kMostFunctions = 40;
  const Meetings meetings(module);
  for (Function *kernel : kernels(module)) {
    const std::vector<Function *> functions = call_order({kernel});
    if (!meetings.in(*kernel) || functions.size() <= kMostFunctions)
      continue;
    for (Function *function : functions)
      for_each_stmt(function->body, [&](Stmt &stmt) {
        if (stmt.unroll == 0U && meetings.reach(stmt) == Reach::Warp)
          stmt.text = "CUTOCL_UNROLL";
      });
  }
}

void avoid_static_functions(Module &module, Context & /*context*/) {
  if (std::ranges::any_of(kernels(module), lends_shared_variable))
    module.macros.emplace_back("CUTOCL_NO_STATIC");
}

void pair_barriers(Module &module, Context & /*context*/) {
  const Meetings meetings(module);
  if (std::ranges::any_of(call_order(kernels(module)), [&](const Function *function) {
        return meetings.in(*function) && may_skip_meeting(function->body, meetings);
      }))
    module.macros.emplace_back("CUTOCL_PAIRED_BARRIERS");
}

}  // namespace cutocl::passes::pocl
