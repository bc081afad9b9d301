#include "analysis/kernel/origins.h"

#include "ir/walk.h"

namespace cutocl::analysis {

using namespace ir;

Origins::Origins(const ValueFlow &flow, const module::Kernel &kernel) : flow_(flow) {
  const std::vector<Variable *> &parameters = flow.functions.back()->parameters;
  for (size_t i = 0; i < std::min(parameters.size(), kTraced); ++i)
    if (kernel.arguments[i].kind == module::ArgumentKind::Pointer ||
        kernel.arguments[i].kind == module::ArgumentKind::Variable)
      origins_[flow.cell_of(*parameters[i])].set(i);
  flow.propagate(origins_, [&](const ValueFlow::Edge &edge) { return of(*edge.value); });
}

Origins::Pointers Origins::of_place(const Expr &lvalue) const {
  const Expr *pointer = pointer_behind(lvalue);
  return pointer != nullptr ? of(*pointer) : Pointers();
}

Origins::Pointers Origins::of(const Expr &expr) const {
  if (is_bool(expr.type) || is_real(expr.type) || expr.effect == Effect::Load)
    return {};
  if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
    return of_place(expr.operands[0]);
  if (const ValueFlow::Cell cell = flow_.cell_of(expr))
    return origins_.lookup(cell);
  Pointers origins;
  if (!is_lvalue(expr))
    for (const Expr &operand : expr.operands)
      origins |= of(operand);
  return origins;
}

}  // namespace cutocl::analysis
