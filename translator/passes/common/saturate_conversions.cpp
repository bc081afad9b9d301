#include "passes/common/saturate_conversions.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <cmath>

namespace cutocl::passes {
namespace {

using namespace ir;

/// Close enough to tell whether the value is in range.
std::optional<double> approximate(const Expr &expr) {
  if (const auto value = constant_value(expr))
    return is_signed(expr.type) ? static_cast<double>(*value)
                                : static_cast<double>(static_cast<std::uint64_t>(*value));
  if (expr.kind == ExprKind::Real)
    return expr.real;
  if (expr.kind == ExprKind::Constant)
    return approximate(expr.constant->value);
  if (expr.operands.empty() || !is_real(expr.type))
    return std::nullopt;
  const auto first = approximate(expr.operands.front());
  if (first && (expr.kind == ExprKind::Cast || expr.op == Op::Negate))
    return expr.op == Op::Negate ? -*first : *first;
  const auto second =
      first && expr.kind == ExprKind::Binary ? approximate(expr.operands.back()) : std::nullopt;
  switch (second ? expr.op : Op::None) {
  case Op::Add:
    return *first + *second;
  case Op::Subtract:
    return *first - *second;
  case Op::Multiply:
    return *first * *second;
  case Op::Divide:
    return *first / *second;
  default:
    return std::nullopt;
  }
}

bool surely_fits(const Expr &value, const TypeRef &type) {
  const double limit = std::ldexp(0.99, 8 * static_cast<int>(size_of(type)) - int{is_signed(type)});
  const auto number = approximate(value);
  return number && *number < limit && *number >= (is_signed(type) ? -limit : 0);
}

void saturate(Expr &expr) {
  if (expr.kind != ExprKind::Cast || !is_integer(expr.type) || is_bool(expr.type) ||
      !is_real(expr.operands[0].type) || surely_fits(expr.operands[0], expr.type))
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
