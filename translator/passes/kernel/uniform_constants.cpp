#include "passes/kernel/uniform_constants.h"

#include "ir/walk.h"

#include <algorithm>

namespace cutocl::passes {
namespace {

using namespace ir;

class ThreadTracer {
public:
  explicit ThreadTracer(const ValueFlow &flow) : flow_(flow) {
    flow.propagate(varying_, [&](const ValueFlow::Edge &edge) {
      return static_cast<unsigned>(varies(*edge.value));
    });
  }

  [[nodiscard]] bool scatters_over_constants(const Function &function) const {
    return any_expr(function.body, [&](const Expr &expr) {
      const Expr *pointer = pointer_behind(expr);
      return pointer != nullptr && pointer->type->space == Space::Constant && varies(expr);
    });
  }

private:
  [[nodiscard]] bool varies(const Expr &whole) const {
    return any_expr(whole, [&](const Expr &expr) {
      if (expr.kind == ExprKind::WorkItem)
        return expr.work_item == WorkItem::ThreadIndex;
      const ValueFlow::Cell cell = flow_.cell_of(expr);
      return (cell != nullptr && varying_.lookup(cell) != 0) ||
             (expr.effect != Effect::Pure && expr.effect != Effect::Load);
    });
  }

  const ValueFlow &flow_;
  llvm::DenseMap<ValueFlow::Cell, unsigned> varying_;
};

}  // namespace

void mark_uniform_constants(const ValueFlow &flow, module::Kernel &kernel) {
  const std::vector<Variable *> &parameters = flow.functions.back()->parameters;
  const auto is_constant = [](const Variable *parameter) {
    return is_pointer(parameter->type) && parameter->type->space == Space::Constant;
  };
  if (std::ranges::none_of(parameters, is_constant))
    return;
  const ThreadTracer tracer(flow);
  if (std::ranges::any_of(flow.functions, [&](const Function *function) {
        return tracer.scatters_over_constants(*function);
      }))
    return;
  for (size_t i = 0; i < kernel.arguments.size(); ++i)
    kernel.arguments[i].is_fixable |=
        kernel.arguments[i].kind == module::ArgumentKind::Variable && is_constant(parameters[i]);
}

}  // namespace cutocl::passes
