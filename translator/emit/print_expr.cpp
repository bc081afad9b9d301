#include "emit/print_expr.h"

#include "emit/conversions.h"
#include "emit/gaps.h"
#include "emit/layout.h"
#include "emit/namer.h"
#include "emit/print_literal.h"
#include "emit/print_type.h"
#include "emit/work_items.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

namespace cutocl::emit {
namespace {

using ir::Expr;
using ir::ExprKind;
using ir::Op;

/// C's levels of precedence, loosest first.
enum class Level : std::uint8_t {
  Comma,
  Assignment,
  Conditional,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relation,
  Shift,
  Sum,
  Product,
  Prefix,
  Postfix,
};

struct Operator {
  const char *spelling;
  Level level;
};

/// In the order of ir::Op.
constexpr std::array<Operator, static_cast<size_t>(Op::Comma) + 1> kOperators = {{
    {"", Level::Assignment}, {"-", Level::Prefix},    {"+", Level::Prefix},
    {"~", Level::Prefix},    {"!", Level::Prefix},    {"++", Level::Prefix},
    {"--", Level::Prefix},   {"++", Level::Postfix},  {"--", Level::Postfix},
    {"*", Level::Product},   {"/", Level::Product},   {"%", Level::Product},
    {"+", Level::Sum},       {"-", Level::Sum},       {"<<", Level::Shift},
    {">>", Level::Shift},    {"<", Level::Relation},  {">", Level::Relation},
    {"<=", Level::Relation}, {">=", Level::Relation}, {"==", Level::Equality},
    {"!=", Level::Equality}, {"&", Level::BitAnd},    {"^", Level::BitXor},
    {"|", Level::BitOr},     {"&&", Level::And},      {"||", Level::Or},
    {",", Level::Comma},
}};

const Operator &operator_of(Op op) { return kOperators.at(static_cast<size_t>(op)); }

struct Text {
  std::string marked;
  Level level = Level::Postfix;
};

/// Text whose type in C is the expression's, or else int where that is narrow.
Text exact(const Expr &expr);

std::string parenthesized(const Text &text) { return "(" + group(text.marked) + ")"; }

std::string at_least(Level level, const Text &text) {
  if (text.level < level)
    return parenthesized(text);
  return text.level < Level::Prefix ? group(text.marked) : text.marked;
}

std::string argument(const Text &text) { return at_least(Level::Assignment, text); }

std::string bracketed_type(const ir::TypeRef &type) {
  return "(" + print_type(type, "", ir::Space::Private, print_value) + ")";
}

Text cast_to(const ir::TypeRef &type, const Text &operand) {
  return {bracketed_type(unqualified(type)) + at_least(Level::Prefix, operand), Level::Prefix};
}

/// Whether it is a literal that every type from int upwards holds exactly.
bool is_small_literal(const Expr &expr) {
  return expr.kind == ExprKind::Integer && expr.integer <= 0xffff && !expr.measured;
}

/// Text with the expression's value, for a place that converts it to `target` in any case.
Text value_for(const ir::TypeRef &target, const Expr &expr) {
  if (expr.kind == ExprKind::WorkItem && is_integer(target))
    return {work_item_call(expr)};
  if (const auto call = whole_grid_call(expr);
      call && is_integer(target) && !is_bool(target) && size_of(target) <= size_of(expr.type))
    return {*call};
  if (is_small_literal(expr) && expr.text.empty() && !is_narrow(expr.type))
    return {std::to_string(expr.integer)};
  return expr.kind == ExprKind::Null ? Text{"0"} : exact(expr);
}

Text converted(const Expr &expr) { return value_for(expr.type, without_conversion(expr)); }

Text condition(const Expr &expr) {
  return is_bool(expr.type) ? exact(without_conversion(expr)) : exact(expr);
}

/// An integer that serves as an index, where 64 bits do as well as 32.
Text subscript(const Expr &expr) {
  const Expr &inner = without_conversion(expr);
  const bool widens = size_of(expr.type) == sizeof(std::int64_t) && is_integer(inner.type);
  const Expr &position = without_promotion(widens ? inner : expr);
  if (position.type->kind == ir::TypeKind::Char)  // -Wchar-subscripts
    return cast_to(ir::scalar_type(ir::TypeKind::Int), exact(position));
  return whole_grid_call(position) ? exact(position) : value_for(position.type, position);
}

Text prefixed(const std::string &sign, const Text &operand) {
  const bool would_merge = (sign[0] == '-' || sign[0] == '+') && operand.marked[0] == sign[0];
  return {sign + (would_merge ? parenthesized(operand) : at_least(Level::Prefix, operand)),
          Level::Prefix};
}

Text unary(const Expr &expr) {
  const Operator &op = operator_of(expr.op);
  const Text operand = expr.op == Op::Not ? condition(expr.operands[0]) : exact(expr.operands[0]);
  if (op.level == Level::Postfix)
    return {at_least(Level::Postfix, operand) + op.spelling};
  return prefixed(op.spelling, operand);
}

bool is_comparison(Level level) { return level == Level::Equality || level == Level::Relation; }
bool is_bitwise(Level level) { return level >= Level::BitOr && level <= Level::BitAnd; }

/// Whether readers, and -Wparentheses, doubt how the operand groups.
bool is_unclear(Level parent, const Text &operand) {
  if (operand.level == Level::Prefix)
    return operand.marked[0] == '!' && (is_comparison(parent) || is_bitwise(parent));
  if (operand.level > Level::Product)
    return false;
  if (is_bitwise(parent) || parent == Level::Shift)
    return operand.level != parent;
  if (is_comparison(parent))
    return is_comparison(operand.level) || operand.level == Level::Shift;
  return (parent == Level::Or && operand.level == Level::And) ||
         ((parent == Level::Or || parent == Level::And) && is_bitwise(operand.level));
}

std::pair<Text, Text> balanced(const Expr &left, const Expr &right) {
  if (is_pointer(left.type) && right.kind == ExprKind::Null)
    return {exact(left), {"0"}};
  const auto [first, second] = without_balancing(left, right);
  return {exact(first), exact(second)};
}

std::pair<Text, Text> binary_operands(const Expr &expr) {
  const Expr &left = expr.operands[0];
  const Expr &right = expr.operands[1];
  if (expr.op == Op::And || expr.op == Op::Or)
    return {condition(left), condition(right)};
  if (is_pointer(left.type) && is_integer(right.type) && expr.op != Op::Comma)
    return {exact(left), subscript(right)};
  if (expr.op == Op::Comma || operator_of(expr.op).level == Level::Shift)
    return {exact(left), exact(right)};
  // An id compares with a count alike in 32 and in 64 bits.
  if (left.kind == ExprKind::WorkItem && is_comparison(operator_of(expr.op).level) &&
      ir::constant_value(without_conversion(right)).value_or(-1) >= 0)
    return {{work_item_call(left)}, exact(without_conversion(right))};
  return balanced(left, right);
}

Text binary(const Expr &expr) {
  if (const auto call = whole_grid_call(expr))
    return cast_to(ir::scalar_type(ir::TypeKind::UInt), {*call});
  const Operator &op = operator_of(expr.op);
  auto [left, right] = binary_operands(expr);
  Text text{.level = op.level};
  if (is_unclear(op.level, left))
    text.marked = parenthesized(left);
  else  // a chain of one level shares a group, and so its alignment
    text.marked = left.level == op.level ? std::move(left.marked) : at_least(op.level, left);
  text.marked += std::string(expr.op == Op::Comma ? "" : " ") + op.spelling + kBreak;
  const bool continues_chain = right.level == op.level;
  if (continues_chain && (expr.op == Op::And || expr.op == Op::Or))
    text.marked += right.marked;
  else if (continues_chain || is_unclear(op.level, right))
    text.marked += parenthesized(right);
  else
    text.marked += at_least(op.level, right);
  return text;
}

Text assignment(const Expr &expr) {
  const Expr &target = expr.operands[0];
  const Expr &value = expr.operands[1];
  const Operator &op = operator_of(expr.op);
  Text right;
  if (expr.op == Op::None)
    right = converted(value);
  else if (is_pointer(target.type))
    right = subscript(value);
  else
    right = exact(op.level == Level::Shift ? value : without_balancing(target, value).second);
  return {at_least(Level::Prefix, exact(target)) + " " + op.spelling + "=" + kHangingBreak +
              argument(right),
          Level::Assignment};
}

Text conditional(const Expr &expr) {
  // OpenCL C takes no real number before the question mark.
  const Expr &tested = without_conversion(expr.operands[0]);
  const Text test = is_real(tested.type)
                        ? exact(ir::binary(Op::NotEqual, tested, ir::zero(tested.type)))
                        : condition(expr.operands[0]);
  const auto [if_true, if_false] = balanced(expr.operands[1], expr.operands[2]);
  const bool is_plain = test.level >= Level::Prefix || is_comparison(test.level);
  const bool is_logic = test.level == Level::Or || test.level == Level::And;
  return {(is_plain || is_logic ? group(test.marked) : parenthesized(test)) + kBreak + "? " +
              at_least(Level::Or, if_true) + kBreak + ": " + at_least(Level::Conditional, if_false),
          Level::Conditional};
}

Text number(const Expr &expr) {
  if (expr.measured && size_of(expr.measured) == expr.integer)
    return {"sizeof" + bracketed_type(expr.measured)};
  std::string text = number_literal(expr);
  const bool is_prefixed = text[0] == '-' || text[0] == '+' || text[0] == '(';
  return {std::move(text), is_prefixed ? Level::Prefix : Level::Postfix};
}

Text cast(const Expr &expr) {
  const Expr &operand = expr.operands[0];
  if (expr.is_implicit && is_small_literal(operand) && is_arithmetic(expr.type) &&
      !is_narrow(expr.type))
    return number(is_real(expr.type)
                      ? ir::real(static_cast<double>(operand.integer), expr.type)
                      : ir::integer(static_cast<std::int64_t>(operand.integer), expr.type));
  return cast_to(expr.type, value_for(expr.type, operand));
}

Text member(const Expr &expr) {
  const Expr &object = expr.operands[0];
  const std::string &field = object.type->record->fields.at(expr.index).name;
  if (object.kind == ExprKind::Deref)
    return {at_least(Level::Postfix, exact(object.operands[0])) + "->" + field};
  return {at_least(Level::Postfix, exact(object)) + "." + field};
}

/// OpenCL's built-ins are overloaded, and support code may be a macro, so types must be exact.
Text builtin_operand(const Expr &operand) {
  if (operand.kind == ExprKind::Aggregate && is_record(operand.type))
    return {parenthesized(exact(operand))};  // a macro would split it at its commas
  const Expr &bare = without_promotion(operand);
  const bool is_promoted = bare.kind == ExprKind::Integer || bare.kind == ExprKind::Conditional ||
                           bare.kind == ExprKind::Constant || bare.kind == ExprKind::Binary ||
                           (bare.kind == ExprKind::Unary && bare.op == Op::Not);
  const bool is_int = is_narrow(bare.type) && is_promoted;
  const bool fits = is_int ? operand.type->kind == ir::TypeKind::Int || is_bool(operand.type)
                           : !is_narrow(bare.type) || &bare == &operand;
  return fits ? exact(bare) : cast_to(operand.type, exact(bare));
}

Text call(const std::string &name, const Expr &expr, Text (*print)(const Expr &)) {
  std::vector<std::string> arguments;
  for (const Expr &operand : expr.operands)
    arguments.push_back(argument(print(operand)));
  return {name + bracketed("(", comma_list(arguments), ")")};
}

Text vector_literal(const Expr &expr) {
  std::vector<std::string> lanes;
  for (const Expr &lane : expr.operands)
    lanes.push_back(argument(converted(lane)));
  lanes.resize(lanes.empty() ? 1 : expr.type->count, number_literal(ir::zero(expr.type->element)));
  return {bracketed_type(expr.type) + bracketed("(", comma_list(lanes), ")"), Level::Prefix};
}

/// For each operand of an Aggregate, ".field = " if braces would not reach all fields unaided.
std::vector<std::string> designators(const Expr &expr) {
  std::vector<std::string> all;
  bool has_gap = false;
  if (is_record(expr.type)) {
    const ir::Record &record = *expr.type->record;
    const size_t first = record.is_union ? expr.index : 0;
    for (size_t i = first; all.size() < expr.operands.size(); ++i) {
      const ir::Field &field = record.fields.at(i);
      has_gap |= first != 0 || field.is_padding || gap_before(record, i);
      if (!field.is_padding)
        all.push_back("." + field.name + " = ");
    }
  }
  return has_gap ? all : std::vector<std::string>(expr.operands.size());
}

std::string initializer(const Expr &expr) {
  if (expr.kind != ExprKind::Aggregate || is_vector(expr.type))
    return argument(converted(expr));
  std::vector<std::string> parts = designators(expr);
  for (auto [part, operand] : llvm::zip(parts, expr.operands))
    part += initializer(operand);
  return bracketed("{", parts.empty() ? "0" : comma_list(parts), "}");
}

Text exact(const Expr &whole) {
  const Expr &expr = without_promotion(whole);
  switch (expr.kind) {
  case ExprKind::Integer:
  case ExprKind::Real:
    return number(expr);
  case ExprKind::String:
    return {string_literal(expr.text)};
  case ExprKind::Null:
    return cast_to(expr.type, {"0"});
  case ExprKind::Verbatim:
    return {expr.text};
  case ExprKind::Constant:
    return {expr.constant->name};
  case ExprKind::Variable:
    return {expr.variable->name};
  case ExprKind::WorkItem:
    return cast_to(ir::scalar_type(ir::TypeKind::UInt), {work_item_call(expr)});
  case ExprKind::Unary:
    return unary(expr);
  case ExprKind::Binary:
    return binary(expr);
  case ExprKind::Assign:
    return assignment(expr);
  case ExprKind::Conditional:
    return conditional(expr);
  case ExprKind::Cast:
    return cast(expr);
  case ExprKind::Decay:
    return exact(expr.operands[0]);
  case ExprKind::AddressOf:
    return prefixed("&", exact(expr.operands[0]));
  case ExprKind::Deref:
    return prefixed("*", exact(expr.operands[0]));
  case ExprKind::Index:
    return {at_least(Level::Postfix, exact(expr.operands[0])) + "[" +
            group(subscript(expr.operands[1]).marked) + "]"};
  case ExprKind::Member:
    return member(expr);
  case ExprKind::Component:
    return {at_least(Level::Postfix, exact(expr.operands[0])) + "." + lane_name(expr.index)};
  case ExprKind::Call:
    return call(expr.function->name, expr, converted);
  case ExprKind::Builtin:
    return call(ir::builtin_name(expr), expr,
                expr.builtin == ir::Builtin::Printf ? exact : builtin_operand);
  case ExprKind::Aggregate:
    break;
  }
  if (is_vector(expr.type))
    return vector_literal(expr);
  return {bracketed_type(expr.type) + initializer(expr), Level::Prefix};
}

}  // namespace

std::string print_value(const Expr &expr) { return exact(expr).marked; }

std::string print_converted(const Expr &expr) { return argument(converted(expr)); }

std::string print_condition(const Expr &expr) {
  const Text text = condition(expr);
  return text.level == Level::Assignment ? parenthesized(text) : group(text.marked);
}

std::string print_initializer(const Expr &expr) {
  const bool has_braces = expr.kind == ExprKind::Aggregate && !is_vector(expr.type);
  return std::string(" =") + (has_braces ? ' ' : kHangingBreak) + initializer(expr);
}

std::string print_operand(const Expr &expr) { return at_least(Level::Postfix, exact(expr)); }

std::string comma_list(const std::vector<std::string> &items) {
  return llvm::join(items, std::string{',', kBreak});
}

}  // namespace cutocl::emit
