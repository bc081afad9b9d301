#include "analysis/kernel/read_only.h"

#include "analysis/kernel/origins.h"
#include "ir/builtins.h"
#include "ir/walk.h"

namespace cutocl::analysis {
namespace {

using namespace ir;

Origins::Pointers written_by(const Expr &expr, const Origins &origins) {
  if (modifies_operand(expr))
    return origins.of_place(expr.operands[0]);
  // Both show that the kernel expects another to write while it runs.
  if (traits_of(expr).family == Family::Fence)
    return ~Origins::Pointers();
  Origins::Pointers found = expr.type->is_volatile ? origins.of_place(expr) : Origins::Pointers();
  if (expr.effect == Effect::Memory)
    for (const Expr &operand : expr.operands)
      found |= origins.of(operand);
  return found;
}

}  // namespace

void mark_read_only(const ValueFlow &flow, module::Kernel &kernel) {
  if (kernel.follows_stored_pointers)  // one of those may lead anywhere
    return;
  const Origins origins(flow, kernel);
  Origins::Pointers written = origins.stored();
  for (const Function *function : flow.functions) {
    for_each_expr(function->body, [&](const Expr &expr) { written |= written_by(expr, origins); });
    for_each_stmt(function->body, [&](const Stmt &stmt) {
      for (const AsmOperand &operand : stmt.asm_operands)
        written |= origins.of(operand.value) | origins.of_place(operand.value);
    });
  }
  for (size_t i = 0; i < std::min(kernel.arguments.size(), Origins::kTraced); ++i)
    kernel.arguments[i].is_read_only =
        kernel.arguments[i].kind == module::ArgumentKind::Pointer && !written[i];
}

}  // namespace cutocl::analysis
