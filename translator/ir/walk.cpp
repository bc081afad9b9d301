#include "ir/walk.h"

#include "ir/build.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <unordered_set>

namespace cutocl::ir {
namespace {

std::optional<std::uint64_t> fold_division(Op op, std::uint64_t a, std::uint64_t b, bool sign) {
  if (b == 0 || (sign && b == ~std::uint64_t{0}))
    return std::nullopt;
  if (!sign)
    return op == Op::Divide ? a / b : a % b;
  const auto x = static_cast<std::int64_t>(a);
  const auto y = static_cast<std::int64_t>(b);
  return op == Op::Divide ? x / y : x % y;
}

std::optional<std::uint64_t> fold_binary(Op op, std::uint64_t a, std::uint64_t b,
                                         const TypeRef &type) {
  const bool sign = is_signed(type);
  const bool less = sign ? static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b) : a < b;
  if ((op == Op::ShiftLeft || op == Op::ShiftRight) && b >= 8 * size_of(type))
    return std::nullopt;
  switch (op) {
  case Op::Add:
    return a + b;
  case Op::Subtract:
    return a - b;
  case Op::Multiply:
    return a * b;
  case Op::Divide:
  case Op::Remainder:
    return fold_division(op, a, b, sign);
  case Op::ShiftLeft:
    return a << b;
  case Op::ShiftRight:
    return sign ? static_cast<std::uint64_t>(static_cast<std::int64_t>(a) >> b) : a >> b;
  case Op::BitAnd:
    return a & b;
  case Op::BitOr:
    return a | b;
  case Op::BitXor:
    return a ^ b;
  case Op::Less:
    return less;
  case Op::GreaterEqual:
    return !less;
  case Op::Greater:
    return !less && a != b;
  case Op::LessEqual:
    return less || a == b;
  case Op::Equal:
    return a == b;
  case Op::NotEqual:
    return a != b;
  case Op::And:
    return a != 0 && b != 0;
  case Op::Or:
    return a != 0 || b != 0;
  default:
    return std::nullopt;
  }
}

std::optional<std::uint64_t> fold(const Expr &expr, const std::vector<std::uint64_t> &values) {
  switch (expr.kind) {
  case ExprKind::Cast:
    return is_bool(expr.type) ? std::uint64_t{values[0] != 0} : values[0];
  case ExprKind::Conditional:
    return values[values[0] != 0 ? 1 : 2];
  case ExprKind::Binary:
    return fold_binary(expr.op, values[0], values[1], expr.operands[0].type);
  case ExprKind::Unary:
    if (expr.op == Op::Not)
      return values[0] == 0;
    if (expr.op == Op::Negate)
      return -values[0];
    return expr.op == Op::BitNot ? ~values[0] : values[0];
  default:
    return std::nullopt;
  }
}

void add_in_call_order(Function *function, std::unordered_set<Function *> &seen,
                       std::vector<Function *> &order) {
  if (!seen.insert(function).second)
    return;
  for_each_expr(function->body, [&](const Expr &expr) {
    if (expr.kind == ExprKind::Call)
      add_in_call_order(expr.function, seen, order);
  });
  order.push_back(function);
}

}  // namespace

bool is_part(const Expr &expr) {
  return expr.kind == ExprKind::Member || expr.kind == ExprKind::Component ||
         (expr.kind == ExprKind::Index && is_array(expr.operands[0].type));
}

const Expr &whole_object(const Expr &lvalue) {
  return is_part(lvalue) ? whole_object(lvalue.operands[0]) : lvalue;
}

bool is_lvalue(const Expr &expr) {
  if (is_part(expr))
    return is_lvalue(expr.operands[0]);
  return expr.kind == ExprKind::Variable || expr.kind == ExprKind::Deref ||
         expr.kind == ExprKind::Index || expr.kind == ExprKind::String;
}

bool modifies_operand(const Expr &expr) {
  return expr.kind == ExprKind::Assign ||
         (expr.kind == ExprKind::Unary && expr.op >= Op::PreIncrement &&
          expr.op <= Op::PostDecrement);
}

bool has_side_effects(const Expr &expr) {
  return modifies_operand(expr) || expr.kind == ExprKind::Call ||
         (expr.kind == ExprKind::Builtin && expr.effect >= Effect::Memory) ||
         expr.type->is_volatile || std::ranges::any_of(expr.operands, has_side_effects);
}

Variable *root_variable(const Expr &lvalue) {
  if (is_part(lvalue))
    return root_variable(lvalue.operands[0]);
  return lvalue.kind == ExprKind::Variable ? lvalue.variable : nullptr;
}

std::optional<std::int64_t> constant_value(const Expr &expr) {
  if (!is_integer(expr.type))
    return std::nullopt;
  if (expr.kind == ExprKind::Integer)
    return static_cast<std::int64_t>(expr.integer);
  if (expr.kind == ExprKind::Constant)
    return constant_value(expr.constant->value);
  std::vector<std::uint64_t> values;
  for (const Expr &operand : expr.operands) {
    const auto value = constant_value(operand);
    if (!value)
      return std::nullopt;
    values.push_back(static_cast<std::uint64_t>(*value));
  }
  const auto result = fold(expr, values);
  if (!result)
    return std::nullopt;
  return static_cast<std::int64_t>(integer(static_cast<std::int64_t>(*result), expr.type).integer);
}

bool same_expr(const Expr &a, const Expr &b) {
  const bool is_literal = a.kind == ExprKind::Integer || a.kind == ExprKind::Real;
  return a.kind == b.kind && a.op == b.op && a.work_item == b.work_item && a.index == b.index &&
         a.builtin == b.builtin && a.integer == b.integer &&
         std::bit_cast<std::uint64_t>(a.real) == std::bit_cast<std::uint64_t>(b.real) &&
         (is_literal || a.text == b.text) && a.variable == b.variable && a.function == b.function &&
         a.constant == b.constant && same_type(a.type, b.type) &&
         std::ranges::equal(a.operands, b.operands, same_expr);
}

std::vector<Function *> kernels(const Module &module) {
  std::vector<Function *> found;
  for (const auto &function : module.functions)
    if (function->is_kernel)
      found.push_back(function.get());
  return found;
}

std::vector<Function *> call_order(const std::vector<Function *> &roots) {
  std::unordered_set<Function *> seen;
  std::vector<Function *> order;
  for (Function *root : roots)
    add_in_call_order(root, seen, order);
  return order;
}

Function &clone(Module &module, const Function &function) {
  Function &copy = module.add(function);
  std::unordered_map<Variable *, Variable *> copies;
  const auto redirect = [&](Variable *&variable) {
    if (variable == nullptr || variable->storage != Storage::Private)
      return;
    Variable *&known = copies[variable];
    if (known == nullptr)
      known = &module.add(*variable);
    variable = known;
  };
  std::ranges::for_each(copy.parameters, redirect);
  for_each_stmt(copy.body, [&](Stmt &stmt) { redirect(stmt.variable); });
  for_each_expr(copy.body, [&](Expr &expr) { redirect(expr.variable); });
  return copy;
}

}  // namespace cutocl::ir
