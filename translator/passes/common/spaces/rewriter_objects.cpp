// Rewrites what names, loads, stores or takes the address of an object, which may lie behind a
// generic pointer.
#include "ir/build.h"
#include "ir/walk.h"
#include "passes/common/spaces/rewriter.h"

namespace cutocl::passes::spaces {

using namespace ir;

namespace {

std::string type_word(const TypeRef &type) {
  if (is_pointer(type))
    return "pointer";
  return is_record(type) ? type->record->name : builtin_type_name(type);
}

std::string verb_for(Op op) {
  static const std::map<Op, const char *> verbs = {
      {Op::None, "store"},
      {Op::PreIncrement, "increment"},
      {Op::PreDecrement, "decrement"},
      {Op::PostIncrement, "post_increment"},
      {Op::PostDecrement, "post_decrement"},
      {Op::Multiply, "multiply"},
      {Op::Divide, "divide"},
      {Op::Remainder, "remainder"},
      {Op::Add, "add"},
      {Op::Subtract, "subtract"},
      {Op::ShiftLeft, "shift_left"},
      {Op::ShiftRight, "shift_right"},
      {Op::BitAnd, "and"},
      {Op::BitXor, "xor"},
      {Op::BitOr, "or"},
  };
  return verbs.at(op);
}

}  // namespace

Expr Rewriter::variable(Expr &expr) {
  Variable &original = *expr.variable;
  Variable *replacement = replacements_.lookup(&original);
  if (replacement == nullptr) {
    if (layout_.holds_pointers(expr.type))
      expr.type = original.type;
    return std::move(expr);
  }
  // A buffer has one type for all kernels, though in this one its pointers may be generic.
  const TypeRef type = types_.object(expr.type, analysis_.place_of(original));
  const Space space = space_of(*replacement);
  Expr object = use(*replacement);
  object.location = expr.location;
  return deref(ir::cast(address_of(std::move(object), space), pointer_to(type, space)));
}

Rewriter::Place Rewriter::place(Expr &expr) {
  const Target target = analysis_.place_of(expr);
  Place result{.is_address = target.spaces.is_generic(),
               .spaces = target.region ? target.spaces : SpaceSet(Space::Private)};
  if (result.is_address)
    result.type = types_.object(expr.type, target);
  const TypeRef type = expr.type;
  const Location location = expr.location;
  const MacroPart *macro = expr.macro;
  const auto plus = [](const Expr &address, Expr bytes) {
    return constant_value(bytes) == 0 ? address : binary(Op::Add, address, std::move(bytes));
  };
  switch (expr.kind) {
  case ExprKind::Variable:
    result.expr = variable(expr);
    break;
  case ExprKind::String:
    result.expr = std::move(expr);
    break;
  case ExprKind::Deref:
    result.expr = result.is_address ? take(expr.operands[0]) : deref(take(expr.operands[0]));
    break;
  case ExprKind::Index: {
    Expr base =
        is_array(expr.operands[0].type) ? place(expr.operands[0]).expr : take(expr.operands[0]);
    Expr position = take(expr.operands[1]);
    result.expr = result.is_address ? plus(base, byte_count(std::move(position), type))
                                    : index(std::move(base), std::move(position));
    break;
  }
  case ExprKind::Member: {
    const std::uint64_t offset = expr.operands[0].type->record->fields[expr.index].offset;
    Expr object = place(expr.operands[0]).expr;
    result.expr = result.is_address ? plus(object, size_literal(offset))
                                    : member(std::move(object), expr.index);
    break;
  }
  case ExprKind::Component: {
    Expr vector = place(expr.operands[0]).expr;
    result.expr = result.is_address ? plus(vector, size_literal(expr.index * size_of(type)))
                                    : component(std::move(vector), expr.index);
    break;
  }
  default:
    // A copy of what a generic pointer leads to is an ordinary value.
    return {.expr = take(expr), .spaces = SpaceSet(Space::Private)};
  }
  result.expr.location = location;
  if (!result.is_address) {
    // A mutable field is not const, whatever holds it.
    if (!layout_.holds_pointers(type))
      result.expr.type = type;
    result.type = result.expr.type;
    result.expr.macro = macro;
  }
  return result;
}

/// `operation` gets the object as an lvalue, and then `operands`.
Expr Rewriter::access(Place place, const std::string &verb, std::vector<Expr> operands,
                      const GenericPointers::Operation &operation) {
  if (!place.is_address) {
    operands.insert(operands.begin(), std::move(place.expr));
    return operation(std::move(operands));
  }
  const std::vector<Space> spaces = place.spaces.list();
  std::vector<GenericPointers::Operand> all = {{std::move(place.expr), without_const(place.type),
                                                verb == "load" ? spaces : writable(spaces)}};
  for (Expr &operand : operands)
    all.push_back({std::move(operand)});
  return generic_.dispatch("generic_" + verb + "_" + type_word(place.type), std::move(all),
                           [&](std::vector<Expr> chosen) {
                             chosen[0] = deref(std::move(chosen[0]));
                             return operation(std::move(chosen));
                           });
}

Expr Rewriter::address(Expr &expr) {
  Place object = place(expr.operands[0]);
  if (object.is_address)
    return std::move(object.expr);
  const Space space = object.spaces.only();
  return expr.kind == ExprKind::Decay ? decay(std::move(object.expr), space)
                                      : address_of(std::move(object.expr), space);
}

Expr Rewriter::modification(Expr &expr, bool is_used) {
  const TypeRef original = expr.operands[0].type;
  const Location location = expr.location;
  const MacroPart *macro = expr.macro;
  Place target = place(expr.operands[0]);
  Op op = expr.op;
  std::vector<Expr> operands;
  if (expr.kind == ExprKind::Assign) {
    if (op == Op::None)
      rewrite_as(expr.operands[1], target.type);
    else
      rewrite(expr.operands[1]);
    operands.push_back(std::move(expr.operands[1]));
  }
  const bool steps_generic = op != Op::None && is_pointer(original) && !is_pointer(target.type);
  const bool is_postfix = op == Op::PostIncrement || op == Op::PostDecrement;
  if (steps_generic) {
    operands = list(byte_count(operands.empty() ? integer(1) : operands[0], original->element));
    const bool is_forward = op == Op::Add || op == Op::PreIncrement || op == Op::PostIncrement;
    op = is_forward ? Op::Add : Op::Subtract;
  }
  Expr result =
      access(std::move(target), verb_for(op), std::move(operands), [&](std::vector<Expr> parts) {
        return parts.size() == 1 ? unary(op, std::move(parts[0]))
                                 : assign(std::move(parts[0]), std::move(parts[1]), op);
      });
  result.location = location;
  result.macro = macro;
  if (steps_generic && is_postfix && is_used)
    return binary(op == Op::Add ? Op::Subtract : Op::Add, std::move(result),
                  size_literal(size_of(original->element)));
  return result;
}

}  // namespace cutocl::passes::spaces
