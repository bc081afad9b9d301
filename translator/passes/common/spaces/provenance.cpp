#include "passes/common/spaces/provenance.h"

#include "ir/walk.h"

#include <algorithm>

namespace cutocl::passes::spaces {
namespace {

using namespace ir;

constexpr std::int64_t kLargestOffset = std::int64_t{1} << 32;
constexpr std::int64_t kTagBits = 16;
constexpr std::int64_t kHighAddressBits = 0xffff'0000'0000;

bool can_hold_address(const TypeRef &type) { return is_integer(type) && size_of(type) == 8; }

const Expr &without_sign_change(const Expr &expr) {
  const bool converts = expr.kind == ExprKind::Cast && can_hold_address(expr.operands[0].type);
  return converts ? without_sign_change(expr.operands[0]) : expr;
}

}  // namespace

bool looks_like_address(const Expr &integer) {
  const std::int64_t value = constant_value(integer).value_or(0);
  return value >= kLargestOffset && value < kHighAddressBits;
}

void Provenance::add(const Function &function) {
  std::unordered_set<const Variable *> modified;
  for_each_expr(function.body, [&](const Expr &expr) {
    if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
      address_taken_.insert(root_variable(expr.operands[0]));
    else if (modifies_operand(expr))
      modified.insert(root_variable(expr.operands[0]));
  });
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    if (stmt.kind == StmtKind::Declare && stmt.expr && !modified.contains(stmt.variable) &&
        !is_address_taken(*stmt.variable))
      only_values_[stmt.variable] = &*stmt.expr;
  });
  add_origins(function);
}

/// A variable has its first value's origin as long as every assignment keeps that.
void Provenance::add_origins(const Function &function) {
  std::unordered_multimap<const Variable *, const Expr *> assignments;
  for_each_expr(function.body, [&](const Expr &expr) {
    if (expr.kind == ExprKind::Assign && can_hold_address(expr.type))
      assignments.emplace(expr.operands[0].variable, &expr);
  });
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    if (stmt.kind != StmtKind::Declare || !stmt.expr || is_address_taken(*stmt.variable))
      return;
    const Expr *first = origin(*stmt.expr);
    if (first == nullptr)
      return;
    origins_[stmt.variable] = first;
    const auto [begin, end] = assignments.equal_range(stmt.variable);
    if (std::any_of(begin, end, [&](const auto &entry) { return origin(*entry.second) != first; }))
      origins_.erase(stmt.variable);
  });
}

const Expr &Provenance::definition(const Expr &expr) const {
  const auto value = only_values_.find(expr.variable);
  // A variable may stand in its own initialiser, so this looks through one only.
  const Expr &found = value == only_values_.end() ? expr : *value->second;
  const bool widens =
      found.kind == ExprKind::Cast && is_integer(found.operands[0].type) &&
      (can_hold_address(found.operands[0].type) || is_signed(found.operands[0].type));
  return widens && can_hold_address(found.type) ? found.operands[0] : found;
}

bool Provenance::is_small(const Expr &integer) const {
  const Expr &expr = definition(integer);
  if (!is_pointer(expr.type) && !can_hold_address(expr.type))
    return true;
  if (const auto value = constant_value(expr))
    return *value > -kLargestOffset && *value < kLargestOffset;
  if (expr.kind == ExprKind::Cast)
    return is_arithmetic(expr.operands[0].type) && !can_hold_address(expr.operands[0].type);
  if (expr.op == Op::BitAnd)
    return constant_value(expr.operands[1]).value_or(-1) >= 0;
  return expr.op == Op::Remainder;
}

bool Provenance::keeps_high_bits(const Expr &mask) const {
  const Expr &expr = definition(mask);
  if (const auto value = constant_value(mask))
    return (*value & kHighAddressBits) == kHighAddressBits;
  return (expr.op == Op::BitNot || expr.op == Op::Negate) &&
         (can_hold_address(expr.type) || is_signed(expr.type));
}

const Expr *Provenance::origin_of_operation(const Expr &operation) const {
  const Expr &second = operation.operands[1];
  const Expr *left = origin(operation.operands[0]);
  const Expr *right = origin(second);
  switch (operation.op) {
  case Op::None:
    return right;
  case Op::Add:
  case Op::BitOr:
    if (left != nullptr && right != nullptr)
      return nullptr;
    return left != nullptr ? left : right;
  case Op::Subtract:
  case Op::BitXor:
    return is_small(second) ? left : nullptr;
  case Op::BitAnd:
    return keeps_high_bits(second) ? left : nullptr;
  case Op::ShiftRight: {
    // Shifting up and down again drops a tag.
    const Expr &raised = without_sign_change(operation.operands[0]);
    const std::optional<std::int64_t> count = constant_value(second);
    const bool undoes = raised.op == Op::ShiftLeft && count && count <= kTagBits &&
                        count == constant_value(raised.operands[1]);
    return undoes ? origin(raised.operands[0]) : nullptr;
  }
  default:
    return nullptr;
  }
}

const Expr *Provenance::origin(const Expr &integer) const {
  if (!can_hold_address(integer.type))
    return nullptr;
  switch (integer.kind) {
  case ExprKind::Cast: {
    const Expr &operand = integer.operands[0];
    return is_pointer(operand.type) ? &operand : origin(operand);
  }
  case ExprKind::Variable: {
    const auto known = origins_.find(integer.variable);
    return known == origins_.end() ? nullptr : known->second;
  }
  case ExprKind::Binary:
  case ExprKind::Assign:
    return origin_of_operation(integer);
  default:
    return nullptr;
  }
}

}  // namespace cutocl::passes::spaces
