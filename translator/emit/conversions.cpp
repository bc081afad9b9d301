#include "emit/conversions.h"

#include "ir/build.h"
#include "ir/walk.h"

#include <algorithm>

namespace cutocl::emit {
namespace {

using ir::Expr;
using ir::TypeKind;

bool is_implicit_cast(const Expr &expr) {
  return expr.kind == ir::ExprKind::Cast && expr.is_implicit;
}

bool changes_constant(const Expr &cast) {
  const Expr &operand = cast.operands[0];
  if (is_real(operand.type))
    return is_integer(cast.type) && !is_bool(cast.type);
  const auto value = ir::constant_value(operand);
  if (!value)
    return false;
  if (is_real(cast.type)) {
    const std::int64_t exact = std::int64_t{1} << (cast.type->kind == TypeKind::Float ? 24 : 53);
    return *value > exact || *value < -exact;
  }
  return size_of(cast.type) < size_of(operand.type) && ir::constant_value(cast) != value;
}

/// OpenCL's scalar types are ranked as TypeKind lists them.
TypeKind common_kind(const Expr &left, const Expr &right) {
  return std::max({TypeKind::Int, left.type->kind, right.type->kind});
}

}  // namespace

bool is_narrow(const ir::TypeRef &type) { return is_integer(type) && type->kind < TypeKind::Int; }

const Expr &without_conversion(const Expr &expr) {
  return is_implicit_cast(expr) && !changes_constant(expr) ? expr.operands[0] : expr;
}

const Expr &without_promotion(const Expr &expr) {
  if (expr.kind != ir::ExprKind::Cast)
    return expr;
  const Expr &operand = expr.operands[0];
  const bool promotes = expr.type->kind == TypeKind::Int && is_narrow(operand.type);
  const bool qualifies = expr.is_implicit && is_pointer(expr.type) && is_pointer(operand.type) &&
                         expr.type->space == operand.type->space &&
                         same_type(expr.type->element, operand.type->element) &&
                         !innermost_element(expr.type->element)->is_volatile;
  return promotes || qualifies ? without_promotion(operand) : expr;
}

std::pair<const Expr &, const Expr &> without_balancing(const Expr &left, const Expr &right) {
  if (!is_arithmetic(left.type) || !is_arithmetic(right.type))
    return {left, right};
  const auto bare = [](const Expr &expr) -> const Expr & {
    const Expr &inner = without_conversion(expr);
    return is_arithmetic(inner.type) && inner.type->kind < expr.type->kind && !is_narrow(expr.type)
               ? inner
               : expr;
  };
  const TypeKind wanted = common_kind(left, right);
  const Expr &first = left.type->kind == wanted && right.type->kind == wanted ? bare(left) : left;
  const Expr &second = right.type->kind == wanted ? bare(right) : right;
  if (common_kind(first, second) == wanted)
    return {first, second};
  if (common_kind(left, second) == wanted)
    return {left, second};
  return {left, right};
}

}  // namespace cutocl::emit
