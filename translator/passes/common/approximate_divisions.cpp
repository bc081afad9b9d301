#include "passes/common/approximate_divisions.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

namespace cutocl::passes {
namespace {

using namespace ir;

bool is_float(const Expr &expr) { return expr.type->kind == TypeKind::Float; }

/// A compiler makes a multiplication of these, or folds them.
bool is_constant(const Expr &expr) {
  return !any_expr(expr, [](const Expr &part) {
    return part.operands.empty() ? part.kind != ExprKind::Real && part.kind != ExprKind::Integer &&
                                       part.kind != ExprKind::Constant
                                 : part.kind == ExprKind::Call;
  });
}

void approximate(Expr &expr) {
  if (expr.op != Op::Divide || !is_float(expr.operands[0]) || !is_float(expr.operands[1]) ||
      is_constant(expr.operands[1]))
    return;
  const bool is_compound = expr.kind == ExprKind::Assign;
  if (is_compound && (has_side_effects(expr.operands[0]) || has_side_effects(expr.operands[1])))
    return;
  Expr quotient = builtin(Builtin::FastDivide, unqualified(expr.type), expr.operands);
  quotient.location = expr.location;
  expr =
      is_compound ? assign(std::move(expr.operands[0]), std::move(quotient)) : std::move(quotient);
}

}  // namespace

void approximate_divisions(Module &module, Context &context) {
  if (context.options.approximate_division)
    for (const auto &function : module.functions)
      for_each_expr(function->body, approximate);
}

}  // namespace cutocl::passes
