#include "passes/target/emulate/correct_divisions.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/evaluate.h"
#include "ir/walk.h"
#include "passes/target/emulate/compound.h"

#include <algorithm>
#include <cmath>

namespace cutocl::passes {
namespace {

using namespace ir;

/// A compiler folds constants exactly, and makes a multiplication of a division by a power of two.
bool is_rough_division(const Expr &expr) {
  if (expr.op != Op::Divide || working_kind(expr) != TypeKind::Float)
    return false;
  const std::optional<Expr> divisor = evaluated(expr.operands[1]);
  int exponent = 0;
  return !divisor || (!evaluated(expr) && std::abs(std::frexp(divisor->real, &exponent)) != 0.5);
}

bool needs_correction(const Expr &expr, const CodeOptions &options) {
  if (expr.builtin == Builtin::Sqrt)
    return options.precise_sqrt && expr.type->kind == TypeKind::Float;
  return options.precise_division && is_rough_division(expr);
}

}  // namespace

bool needs_rounded_division(Function &kernel, const CodeOptions &options) {
  return std::ranges::any_of(call_order({&kernel}), [&](const Function *function) {
    return any_expr(function->body,
                    [&](const Expr &expr) { return needs_correction(expr, options); });
  });
}

void correct_divisions(Module &module, const CodeOptions &options) {
  for (Function *function : call_order(kernels(module))) {
    if (options.precise_division)
      open_compound_assignments(module, *function, is_rough_division);
    for_each_expr(function->body, [&](Expr &expr) {
      if (needs_correction(expr, options))
        expr = builtin(expr.op == Op::Divide ? Builtin::RoundedDivide : Builtin::RoundedSqrt,
                       expr.type, std::move(expr.operands));
    });
  }
}

}  // namespace cutocl::passes
