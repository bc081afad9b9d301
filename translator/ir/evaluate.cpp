#include "ir/evaluate.h"

#include "ir/build.h"
#include "ir/walk.h"

#include <algorithm>
#include <cmath>

namespace cutocl::ir {
namespace {

template <class Real> Real literal_as(const Expr &literal) {
  if (literal.kind == ExprKind::Real)
    return static_cast<Real>(literal.real);
  return is_signed(literal.type) ? static_cast<Real>(static_cast<std::int64_t>(literal.integer))
                                 : static_cast<Real>(literal.integer);
}

/// Nothing if an integer type cannot hold the value, since a cast is then undefined.
std::optional<Expr> converted_literal(const Expr &literal, const TypeRef &type) {
  const auto value = literal_as<double>(literal);
  if (is_real(type))
    return real(type->kind == TypeKind::Float ? literal_as<float>(literal) : value, type);
  if (is_bool(type))
    return boolean(value != 0);
  const double limit = std::ldexp(1, 8 * static_cast<int>(size_of(type)) - int{is_signed(type)});
  if (!(value < limit && std::trunc(value) >= (is_signed(type) ? -limit : 0)))
    return std::nullopt;
  return integer(value < 0 ? static_cast<std::int64_t>(value)
                           : static_cast<std::int64_t>(static_cast<std::uint64_t>(value)),
                 type);
}

/// A double has so many more digits than a float that rounding its result again does no harm.
std::optional<double> real_operation(Op op, double a, double b) {
  // clang-format off
  switch (op) {
  case Op::Plus:         return a;
  case Op::Negate:       return -a;
  case Op::Not:          return a == 0;
  case Op::Add:          return a + b;
  case Op::Subtract:     return a - b;
  case Op::Multiply:     return a * b;
  case Op::Divide:       return a / b;
  case Op::Less:         return a < b;
  case Op::Greater:      return a > b;
  case Op::LessEqual:    return a <= b;
  case Op::GreaterEqual: return a >= b;
  case Op::Equal:        return a == b;
  case Op::NotEqual:     return a != b;
  case Op::And:          return a != 0 && b != 0;
  case Op::Or:           return a != 0 || b != 0;
  default:               return std::nullopt;
  }
  // clang-format on
}

}  // namespace

std::optional<Expr> evaluated(const Expr &expr) {
  using enum ExprKind;
  if (expr.kind == Integer)
    return integer(static_cast<std::int64_t>(expr.integer), expr.type);
  if (expr.kind == Real)
    return converted_literal(expr, expr.type);
  if (expr.kind == Constant)
    return evaluated(expr.constant->value);
  if (!is_arithmetic(expr.type) ||
      (expr.kind != Unary && expr.kind != Binary && expr.kind != Cast && expr.kind != Conditional))
    return std::nullopt;
  Expr flat{.kind = expr.kind, .op = expr.op, .type = expr.type};
  for (const Expr &operand : expr.operands) {
    std::optional<Expr> literal = evaluated(operand);
    if (!literal)
      return std::nullopt;
    flat.operands.push_back(std::move(*literal));
  }
  if (const auto value = constant_value(flat))
    return integer(*value, expr.type);
  const auto first = literal_as<double>(flat.operands.front());
  if (expr.kind == Cast)
    return converted_literal(flat.operands[0], expr.type);
  if (expr.kind == Conditional)
    return flat.operands[first != 0 ? 1 : 2];
  if (std::ranges::none_of(flat.operands, is_real, &Expr::type))
    return std::nullopt;
  const auto result = real_operation(expr.op, first, literal_as<double>(flat.operands.back()));
  return result ? converted_literal(real(*result, scalar_type(TypeKind::Double)), expr.type)
                : std::nullopt;
}

}  // namespace cutocl::ir
