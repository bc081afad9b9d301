#include "passes/common/saturate_conversions.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/evaluate.h"
#include "ir/walk.h"

namespace cutocl::passes {
namespace {

using namespace ir;

/// A constant that is in range needs nothing.
void saturate(Expr &expr) {
  if (expr.kind != ExprKind::Cast || !is_integer(expr.type) || is_bool(expr.type) ||
      !is_real(expr.operands[0].type) || evaluated(expr))
    return;
  const TypeRef type = expr.type;
  const TypeRef wide = integer_type(std::max<std::uint64_t>(size_of(type), 4), is_signed(type));
  const bool nan_is_zero = expr.operands[0].type->kind == TypeKind::Float && size_of(wide) == 4;
  Expr call = builtin(nan_is_zero ? Builtin::SaturateToZero : Builtin::RealToInteger, wide,
                      std::move(expr.operands));
  expr = expr.is_implicit ? implicit_cast(std::move(call), type) : cast(std::move(call), type);
}

}  // namespace

void saturate_conversions(Module &module, Context & /*context*/) {
  for (const auto &function : module.functions)
    for_each_expr(function->body, saturate);
}

}  // namespace cutocl::passes
