#include "ir/build.h"

#include <algorithm>

#include "ir/builtins.h"

#include <iterator>

namespace cutocl::ir {
namespace {

Expr node(ExprKind kind, TypeRef type, std::vector<Expr> operands = {}) {
  Expr expr{.kind = kind, .type = std::move(type), .operands = std::move(operands)};
  for (const Expr &operand : expr.operands)
    if (!expr.location.file)
      expr.location = operand.location;
  return expr;
}

Expr operation(ExprKind kind, Op op, TypeRef type, std::vector<Expr> operands) {
  Expr expr = node(kind, std::move(type), std::move(operands));
  expr.op = op;
  return expr;
}

/// A part is as const and as volatile as the object that holds it.
Expr part(ExprKind kind, Expr object, const TypeRef &type, unsigned position) {
  const Type &own = *innermost_element(type);
  TypeRef qualified = with_qualifiers(type, own.is_const || object.type->is_const,
                                      own.is_volatile || object.type->is_volatile);
  Expr expr = node(kind, std::move(qualified), list(std::move(object)));
  expr.index = position;
  return expr;
}

bool yields_bool(Op op) {
  return (op >= Op::Less && op <= Op::NotEqual) || op == Op::And || op == Op::Or || op == Op::Not;
}

Expr convert(Expr value, const TypeRef &type, bool is_implicit) {
  if (same_type(value.type, type))
    return value;
  if (value.kind == ExprKind::Null && is_pointer(type))
    return null(type);
  Expr expr = node(ExprKind::Cast, unqualified(type), list(std::move(value)));
  expr.is_implicit = is_implicit;
  return expr;
}

}  // namespace

Expr integer(std::int64_t value, const TypeRef &type) {
  Expr expr = node(ExprKind::Integer, unqualified(type));
  const std::uint64_t unused = 64 - 8 * size_of(type);
  const std::uint64_t top = static_cast<std::uint64_t>(value) << unused;
  expr.integer = is_signed(type)
                     ? static_cast<std::uint64_t>(static_cast<std::int64_t>(top) >> unused)
                     : top >> unused;
  return expr;
}

Expr boolean(bool value) { return integer(value ? 1 : 0, scalar_type(TypeKind::Bool)); }

Expr character(char letter) {
  Expr literal = integer(letter);
  literal.text = {'\'', letter, '\''};
  return literal;
}

Expr real(double value, const TypeRef &type) {
  Expr expr = node(ExprKind::Real, unqualified(type));
  expr.real = value;
  return expr;
}

Expr null(const TypeRef &type) { return node(ExprKind::Null, unqualified(type)); }

Expr zero(const TypeRef &type) {
  if (is_integer(type))
    return integer(0, type);
  if (is_real(type))
    return real(0, type);
  return is_pointer(type) ? null(type) : aggregate(type, {});
}

Expr string(std::string bytes) {
  Expr expr =
      node(ExprKind::String,
           array_of(with_qualifiers(scalar_type(TypeKind::Char), true, false), bytes.size() + 1));
  expr.text = std::move(bytes);
  return expr;
}

Expr verbatim(std::string text, TypeRef type) {
  Expr expr = node(ExprKind::Verbatim, std::move(type));
  expr.text = std::move(text);
  return expr;
}

Expr use(Variable &variable) {
  Expr expr = node(ExprKind::Variable, variable.type);
  expr.variable = &variable;
  return expr;
}

Expr use(const Constant &constant) {
  Expr expr = node(ExprKind::Constant, constant.value.type);
  expr.constant = &constant;
  return expr;
}

Expr work_item(WorkItem which, unsigned dimension) {
  Expr expr = node(ExprKind::WorkItem, scalar_type(TypeKind::UInt));
  expr.work_item = which;
  expr.index = dimension;
  return expr;
}

Expr unary(Op op, Expr operand) {
  TypeRef type = yields_bool(op) ? scalar_type(TypeKind::Bool) : unqualified(operand.type);
  return operation(ExprKind::Unary, op, std::move(type), list(std::move(operand)));
}

Expr binary(Op op, Expr left, Expr right) {
  TypeRef type = unqualified(op == Op::Comma ? right.type : left.type);
  if (yields_bool(op))
    type = scalar_type(TypeKind::Bool);
  else if (op == Op::Subtract && is_pointer(right.type))
    type = scalar_type(TypeKind::Long);
  return operation(ExprKind::Binary, op, std::move(type), list(std::move(left), std::move(right)));
}

Expr assign(Expr target, Expr value, Op op) {
  TypeRef type = unqualified(target.type);
  return operation(ExprKind::Assign, op, std::move(type),
                   list(std::move(target), std::move(value)));
}

Expr conditional(Expr condition, Expr if_true, Expr if_false) {
  TypeRef type = unqualified(if_true.type);
  return node(ExprKind::Conditional, std::move(type),
              list(std::move(condition), std::move(if_true), std::move(if_false)));
}

Expr cast(Expr value, const TypeRef &type) { return convert(std::move(value), type, false); }

Expr implicit_cast(Expr value, const TypeRef &type) {
  return convert(std::move(value), type, true);
}

Expr logical_not(Expr condition) {
  if (condition.kind == ExprKind::Unary && condition.op == Op::Not &&
      is_bool(condition.operands[0].type))
    return std::move(condition.operands[0]);
  if (condition.kind == ExprKind::Binary &&
      (condition.op == Op::Equal || condition.op == Op::NotEqual)) {
    condition.op = condition.op == Op::Equal ? Op::NotEqual : Op::Equal;
    return condition;
  }
  return unary(Op::Not, std::move(condition));
}

Expr decay(Expr array, Space space) {
  TypeRef type = pointer_to(array.type->element, space);
  return node(ExprKind::Decay, std::move(type), list(std::move(array)));
}

Expr address_of(Expr object, Space space) {
  if (object.kind == ExprKind::Deref)
    return std::move(object.operands[0]);
  TypeRef type = pointer_to(object.type, space);
  return node(ExprKind::AddressOf, std::move(type), list(std::move(object)));
}

Expr deref(Expr pointer) {
  if (pointer.kind == ExprKind::AddressOf)
    return std::move(pointer.operands[0]);
  TypeRef type = pointer.type->element;
  return node(ExprKind::Deref, std::move(type), list(std::move(pointer)));
}

Expr index(Expr base, Expr position) {
  if (base.kind == ExprKind::Decay)
    return index(std::move(base.operands[0]), std::move(position));
  TypeRef type = base.type->element;
  return node(ExprKind::Index, std::move(type), list(std::move(base), std::move(position)));
}

Expr member(Expr object, unsigned field) {
  const TypeRef type = object.type->record->fields.at(field).type;
  return part(ExprKind::Member, std::move(object), type, field);
}

Expr part_holding(Expr object, std::uint64_t &offset) {
  if (is_array(object.type)) {
    const std::uint64_t size = size_of(object.type->element);
    const auto position = static_cast<std::int64_t>(offset / size);
    offset %= size;
    return index(std::move(object), integer(position));
  }
  const std::vector<Field> &fields = object.type->record->fields;
  const auto field = std::prev(std::ranges::upper_bound(fields, offset, {}, &Field::offset));
  offset -= field->offset;
  return member(std::move(object), field - fields.begin());
}

Expr component(Expr vector, unsigned lane) {
  const TypeRef type = vector.type->element;
  return part(ExprKind::Component, std::move(vector), type, lane);
}

Expr call(Function &function, std::vector<Expr> arguments) {
  Expr expr = node(ExprKind::Call, function.result, std::move(arguments));
  expr.function = &function;
  return expr;
}

Expr builtin(Builtin which, TypeRef result, std::vector<Expr> arguments) {
  Expr expr = node(ExprKind::Builtin, std::move(result), std::move(arguments));
  expr.builtin = which;
  expr.effect = traits_of(which).effect;
  return expr;
}

Expr procedure(Builtin which, std::vector<Expr> operands) {
  return builtin(which, scalar_type(TypeKind::Void), std::move(operands));
}

Expr aggregate(const TypeRef &type, std::vector<Expr> parts) {
  return node(ExprKind::Aggregate, unqualified(type), std::move(parts));
}

Stmt statement(StmtKind kind, std::optional<Expr> expr, Block body) {
  Stmt stmt{.kind = kind, .expr = std::move(expr), .body = std::move(body)};
  if (stmt.expr)
    stmt.location = stmt.expr->location;
  return stmt;
}

Stmt evaluate(Expr expr) { return statement(StmtKind::Evaluate, std::move(expr)); }

Stmt declare(Variable &variable, std::optional<Expr> value) {
  Stmt stmt = statement(StmtKind::Declare, std::move(value));
  stmt.variable = &variable;
  if (variable.location.file)
    stmt.location = variable.location;
  return stmt;
}

Stmt branch(Expr condition, Block body, Block otherwise) {
  Stmt stmt = statement(StmtKind::If, std::move(condition), std::move(body));
  stmt.otherwise = std::move(otherwise);
  return stmt;
}

Stmt label(std::string name) { return {.kind = StmtKind::Label, .text = std::move(name)}; }

Stmt jump_to(std::string name) { return {.kind = StmtKind::Goto, .text = std::move(name)}; }

void append(Block &block, Block more) {
  block.insert(block.end(), std::make_move_iterator(more.begin()),
               std::make_move_iterator(more.end()));
}

}  // namespace cutocl::ir
