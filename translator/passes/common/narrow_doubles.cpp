#include "passes/common/narrow_doubles.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/evaluate.h"
#include "ir/walk.h"

#include <cmath>
#include <map>

namespace cutocl::passes {
namespace {

using namespace ir;

/// How a float may stand for a double.
enum class Fit : std::uint8_t { Exact, Rounded };

/// A device may flush subnormal floats, and a NaN would lose its payload.
bool is_safe_float(float value) {
  return !std::isnan(value) && std::fpclassify(value) != FP_SUBNORMAL;
}

class Narrower {
public:
  Narrower(Module &module, const CodeOptions &options) : module_(module), options_(options) {}

  void visit(Expr &expr) {
    if (expr.operands.empty() || !is_double(expr.operands.back().type))
      return;
    Expr &last = expr.operands.back();
    if (expr.kind == ExprKind::Cast && expr.type->kind == TypeKind::Float) {
      if (auto narrow = as_float(last, Fit::Rounded))
        expr = std::move(*narrow);
    } else if (expr.kind == ExprKind::Assign && expr.operands[0].type->kind == TypeKind::Float) {
      if (auto narrow = rounds_once(expr) ? as_float(last, Fit::Exact) : std::nullopt)
        last = std::move(*narrow);
    } else if (expr.kind == ExprKind::Binary && expr.op >= Op::Less && expr.op <= Op::NotEqual) {
      narrow_comparison(expr);
    }
  }

private:
  /// Rounding to 53 digits and then to 24 is as rounding to 24, for these operations of floats.
  [[nodiscard]] bool rounds_once(const Expr &expr) const {
    return expr.op == Op::Add || expr.op == Op::Subtract || expr.op == Op::Multiply ||
           (expr.op == Op::Divide && options_.precise_division) ||
           (expr.builtin == Builtin::Sqrt && options_.precise_sqrt);
  }

  /// The float function that gives the same number as this one, from floats.
  static std::optional<Builtin> exact_counterpart(Builtin function) {
    using enum Builtin;
    if (function == MinDouble || function == MaxDouble)
      return function == MinDouble ? MinFloat : MaxFloat;
    for (const Builtin exact : {Fabs, CopySign, Rint, Trunc, Floor, Ceil})
      if (function == exact)
        return function;
    return std::nullopt;
  }

  std::optional<Expr> as_float(const Expr &expr, Fit fit) {
    if (expr.kind == ExprKind::Cast)
      return source_as_float(expr.operands[0], fit);
    if (expr.kind == ExprKind::Real || expr.kind == ExprKind::Constant)
      return constant_as_float(expr, fit);
    std::optional<Expr> narrow;
    if (expr.kind == ExprKind::Conditional || expr.kind == ExprKind::Unary) {
      narrow = with_float_operands(expr, fit);
    } else if (const auto function = exact_counterpart(expr.builtin)) {
      if ((narrow = with_float_operands(expr, Fit::Exact)))
        narrow->builtin = *function;
    } else if (fit == Fit::Rounded && expr.kind != ExprKind::Assign && rounds_once(expr)) {
      narrow = with_float_operands(expr, Fit::Exact);
    }
    // A formula over the author's constants must still follow them when they are edited.
    if (!narrow && evaluated(expr) &&
        !any_expr(expr, [](const Expr &part) { return part.kind == ExprKind::Constant; }))
      return constant_as_float(expr, fit);
    return narrow;
  }

  std::optional<Expr> with_float_operands(const Expr &expr, Fit fit) {
    Expr narrow{.kind = expr.kind, .op = expr.op, .type = float_, .location = expr.location};
    narrow.builtin = expr.builtin;
    for (const Expr &operand : expr.operands) {
      std::optional<Expr> part = is_double(operand.type) ? as_float(operand, fit) : operand;
      if (!part)
        return std::nullopt;
      narrow.operands.push_back(std::move(*part));
    }
    return narrow;
  }

  /// For what is converted to double. Any 32-bit integer is exact there.
  std::optional<Expr> source_as_float(const Expr &source, Fit fit) {
    constexpr std::int64_t kExactInFloat = 1 << 24;
    if (source.kind == ExprKind::Integer)
      return constant_as_float(cast(source, scalar_type(TypeKind::Double)), fit);
    const auto value = constant_value(source);
    if (source.type->kind == TypeKind::Float || size_of(source.type) <= 2 ||
        (value && *value >= 0 && *value <= kExactInFloat) ||
        (fit == Fit::Rounded && size_of(source.type) == 4))
      return cast(source, float_);
    return std::nullopt;
  }

  std::optional<Expr> constant_as_float(const Expr &expr, Fit fit) {
    const std::optional<Expr> literal = evaluated(expr);
    if (!literal)
      return std::nullopt;
    const auto value = static_cast<float>(literal->real);
    if (!is_safe_float(value) || (fit == Fit::Exact && value != literal->real))
      return std::nullopt;
    Expr narrow = real(value, float_);
    if (expr.kind != ExprKind::Constant)
      return narrow;
    const Constant *&twin = twins_[expr.constant];
    if (twin == nullptr)
      twin = &module_.add(Constant{.name = expr.constant->name,
                                   .value = std::move(narrow),
                                   .comments = expr.constant->comments});
    return use(*twin);
  }

  /// No float lies between a constant and the floats next to it, so one of those does as well.
  std::optional<Expr> bound_as_float(const Expr &expr, bool rounds_up) {
    const std::optional<Expr> wide = evaluated(expr);
    std::optional<Expr> nearest = wide ? as_float(expr, Fit::Rounded) : std::nullopt;
    if (!nearest)
      return std::nullopt;
    auto value = static_cast<float>(wide->real);
    if (value == wide->real || (value > wide->real) == rounds_up)
      return nearest;
    value = std::nextafter(value, rounds_up ? INFINITY : -INFINITY);
    return is_safe_float(value) ? std::optional(real(value, float_)) : std::nullopt;
  }

  void narrow_comparison(Expr &expr) {
    const bool is_order = expr.op != Op::Equal && expr.op != Op::NotEqual;
    const bool right_rounds_up = expr.op == Op::Less || expr.op == Op::GreaterEqual;
    auto left = as_float(expr.operands[0], Fit::Exact);
    auto right = as_float(expr.operands[1], Fit::Exact);
    if (is_order && left && !right)
      right = bound_as_float(expr.operands[1], right_rounds_up);
    else if (is_order && right && !left)
      left = bound_as_float(expr.operands[0], !right_rounds_up);
    if (left && right)
      expr.operands = list(std::move(*left), std::move(*right));
  }

  Module &module_;
  const CodeOptions &options_;
  const TypeRef float_ = scalar_type(TypeKind::Float);
  std::map<const Constant *, const Constant *> twins_;
};

}  // namespace

void narrow_doubles(Module &module, Context &context) {
  Narrower narrower(module, context.options);
  const auto visit = [&](Expr &expr) { narrower.visit(expr); };
  for (size_t i = 0; i < module.constants.size(); ++i)  // the narrower adds some
    for_each_expr(module.constants[i]->value, visit);
  for (const auto &variable : module.variables)
    if (variable->initializer)
      for_each_expr(*variable->initializer, visit);
  for (const auto &function : module.functions)
    for_each_expr(function->body, visit);
}

}  // namespace cutocl::passes
