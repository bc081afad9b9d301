// The analysis knows an expression by its address, so each is looked up before it is moved.
#include "passes/common/spaces/rewriter.h"

#include "diagnostics/diagnostics.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <algorithm>

namespace cutocl::passes::spaces {

using namespace ir;

std::vector<Space> Rewriter::writable(std::vector<Space> spaces) {
  std::erase(spaces, Space::Constant);
  return spaces;
}

Expr Rewriter::size_literal(std::uint64_t bytes, TypeKind kind) {
  return integer(static_cast<std::int64_t>(bytes), scalar_type(kind));
}

void Rewriter::retype(Variable &variable) {
  variable.type = types_.object(variable.type, analysis_.place_of(variable));
}

void Rewriter::rewrite(Function &copy) {
  copy.result = types_.object(copy.result, analysis_.result_of(copy));
  for (Variable *parameter : copy.parameters)
    retype(*parameter);
  for_each_stmt(copy.body, [&](Stmt &stmt) {
    if (stmt.kind == StmtKind::Declare)
      retype(*stmt.variable);
  });
  for_each_stmt(copy.body, [&](Stmt &stmt) { statement(stmt, copy.result); });
}

void Rewriter::statement(Stmt &stmt, const TypeRef &result) {
  for_each_root(stmt, [&](Expr &root) {
    const bool is_step = stmt.step && &root == &*stmt.step;
    if (stmt.kind == StmtKind::Declare)
      rewrite_as(root, stmt.variable->type);
    else if (stmt.kind == StmtKind::Return)
      rewrite_as(root, result);
    else if (modifies_operand(root) && (is_step || stmt.kind == StmtKind::Evaluate))
      root = modification(root, false);
    else
      rewrite(root);
  });
}

TypeRef Rewriter::type_of(const Expr &expr) {
  const Target target = analysis_.value_of(expr);
  return is_pointer(expr.type) ? types_.pointer(expr.type, target)
                               : types_.object(expr.type, target);
}

void Rewriter::rewrite(Expr &expr) {
  if (is_pointer(expr.type))
    rewrite_as(expr, type_of(expr));
  else if (const std::optional<Target> end = uses_.end_of_distance(expr))
    expr = host_.to_device(value(expr), *end);
  else
    expr = value(expr);
}

void Rewriter::rewrite_as(Expr &expr, const TypeRef &type) {
  const bool was_pointer = is_pointer(expr.type);
  const SpaceSet spaces = analysis_.value_of(expr).spaces;
  Expr result = value(expr);
  expr = was_pointer ? convert(std::move(result), spaces, type) : std::move(result);
}

Expr Rewriter::take(Expr &expr) {
  rewrite(expr);
  return std::move(expr);
}

Expr Rewriter::take_tagged(Expr &pointer) {
  rewrite_as(pointer, generic_.type());
  return std::move(pointer);
}

Expr Rewriter::take_integer(Expr &pointer) {
  const Target target = analysis_.value_of(pointer);
  return host_.to_host(take_tagged(pointer), target);
}

Expr Rewriter::locate(Variable &original) const {
  Variable *replacement = replacements_.lookup(&original);
  Expr object = use(replacement != nullptr ? *replacement : original);
  const Space space = space_of(original);
  return ir::cast(is_array(object.type) ? decay(std::move(object), space)
                                        : address_of(std::move(object), space),
                  scalar_type(TypeKind::ULong));
}

Expr Rewriter::local_neighbour() const {
  for (Variable *variable : analysis_.module_variables())
    if (space_of(*variable) == Space::Local)
      return locate(*variable);
  return zero(scalar_type(TypeKind::ULong));
}

Expr Rewriter::convert(Expr pointer, SpaceSet from, const TypeRef &type) {
  if (!is_pointer(type))
    return generic_.tag(std::move(pointer), from.may_be_null());
  if (is_pointer(pointer.type) && pointer.type->space == type->space)
    return ir::cast(std::move(pointer), type);
  if (!from.list().empty())
    throw InternalError(pointer.location, "a pointer flows into a space that it cannot be in");
  return has_side_effects(pointer) ? binary(Op::Comma, std::move(pointer), null(type)) : null(type);
}

Expr Rewriter::byte_count(Expr count, const TypeRef &element) {
  const std::uint64_t size = size_of(element);
  if (count.kind == ExprKind::Integer)
    return size_literal(count.integer * size);
  count = implicit_cast(std::move(count), generic_.type());
  return size == 1 ? count : binary(Op::Multiply, std::move(count), size_literal(size));
}

Expr Rewriter::value(Expr &expr) {
  if (modifies_operand(expr))
    return modification(expr, true);
  switch (expr.kind) {
  case ExprKind::Variable:
  case ExprKind::Deref:
  case ExprKind::Index:
  case ExprKind::Member:
  case ExprKind::Component:
    return access(place(expr), "load", {},
                  [](std::vector<Expr> parts) { return std::move(parts[0]); });
  case ExprKind::Decay:
  case ExprKind::AddressOf:
    return address(expr);
  case ExprKind::Cast:
    return cast(expr);
  case ExprKind::Aggregate:
    return aggregate(expr);
  case ExprKind::Builtin:
    return builtin(expr);
  case ExprKind::Call:
    for (size_t i = 0; i < expr.operands.size(); ++i)
      rewrite_as(expr.operands[i], expr.function->parameters[i]->type);
    expr.type = expr.function->result;
    return std::move(expr);
  case ExprKind::Conditional:
    expr.type = type_of(expr);
    rewrite(expr.operands[0]);
    rewrite_as(expr.operands[1], expr.type);
    rewrite_as(expr.operands[2], expr.type);
    return std::move(expr);
  default:
    break;
  }
  const bool is_sequence = expr.op == Op::Comma || expr.op == Op::And || expr.op == Op::Or;
  if (expr.kind == ExprKind::Binary && !is_sequence && is_pointer(expr.operands[0].type))
    return is_pointer(expr.operands[1].type) ? pointer_pair(expr) : pointer_operation(expr);
  expr.type = type_of(expr);
  for (Expr &operand : expr.operands)
    rewrite(operand);
  return std::move(expr);
}

Expr Rewriter::pointer_operation(Expr &expr) {
  const TypeRef element = expr.type->element;
  Expr pointer = take(expr.operands[0]);
  Expr count = take(expr.operands[1]);
  if (!is_pointer(pointer.type))
    count = byte_count(std::move(count), element);
  return binary(expr.op, std::move(pointer), std::move(count));
}

/// A comparison or a difference.
Expr Rewriter::pointer_pair(Expr &expr) {
  Expr &left = expr.operands[0];
  Expr &right = expr.operands[1];
  const std::uint64_t size = size_of(left.type->element);
  const SpaceSet left_spaces = analysis_.value_of(left).spaces;
  const SpaceSet both = left_spaces | analysis_.value_of(right).spaces;
  const TypeRef type =
      both.is_generic() ? generic_.type() : type_of(left_spaces.list().empty() ? right : left);
  const bool asks_host = uses_.spans_buffers(expr) && host_.is_in_use();
  for (Expr &operand : expr.operands)
    if (asks_host)
      operand = take_integer(operand);
    else
      rewrite_as(operand, type);
  if (expr.op != Op::Subtract || is_pointer(left.type))
    return std::move(expr);
  Expr bytes = ir::cast(binary(Op::Subtract, std::move(left), std::move(right)), expr.type);
  return size == 1 ? bytes : binary(Op::Divide, bytes, size_literal(size, TypeKind::Long));
}

Expr Rewriter::cast(Expr &expr) {
  Expr &operand = expr.operands[0];
  const bool from_pointer = is_pointer(operand.type);
  const bool to_pointer = is_pointer(expr.type);
  const TypeRef type = type_of(expr);
  if (from_pointer && is_integer(expr.type) && !is_bool(expr.type))
    return ir::cast(take_integer(operand), type);
  if (!from_pointer && to_pointer) {
    const Target target = analysis_.value_of(expr);
    Expr address = host_.to_device(ir::cast(take(operand), generic_.type()), target);
    return is_pointer(type) ? generic_.untag(std::move(address), type, target.spaces.may_be_null())
                            : address;
  }
  rewrite(operand);
  if (to_pointer && same_type(operand.type, type))
    return std::move(operand);
  expr.type = type;
  return std::move(expr);
}

Expr Rewriter::aggregate(Expr &expr) {
  expr.type = type_of(expr);
  size_t field = is_record(expr.type) && expr.type->record->is_union ? expr.index : 0;
  for (Expr &operand : expr.operands) {
    if (!is_record(expr.type)) {
      rewrite_as(operand, expr.type->element);
      continue;
    }
    const std::vector<Field> &fields = expr.type->record->fields;
    while (fields[field].is_padding)
      ++field;
    rewrite_as(operand, fields[field++].type);
  }
  return std::move(expr);
}

/// A __constant__ variable counts as constant memory wherever it was placed.
Expr Rewriter::space_query(Expr &pointer) {
  const Target target = analysis_.value_of(pointer);
  Expr address = take_tagged(pointer);
  for (Variable *variable : analysis_.module_variables())
    if (variable->storage == Storage::Constant && variable->space == Space::Global &&
        analysis_.place_of(*variable).region == target.region)
      address = generic_.count_as_constant(std::move(address), locate(*variable),
                                           size_of(variable->type));
  return generic_.space_of(std::move(address));
}

Expr Rewriter::shared_pointer(Expr &expr) {
  const TypeRef type = type_of(expr);
  Expr address = ir::builtin(Builtin::SharedNear, scalar_type(TypeKind::ULong),
                             list(take(expr.operands[0]), local_neighbour()));
  return convert(ir::cast(std::move(address), pointer_to(expr.type->element, Space::Local)),
                 SpaceSet(Space::Local), type);
}

Expr Rewriter::builtin(Expr &expr) {
  if (expr.builtin == Builtin::SharedPointer)
    return shared_pointer(expr);
  if (expr.builtin == Builtin::SpaceOf)
    return space_query(expr.operands[0]);
  const bool returns_pointer = is_pointer(expr.type);
  const TypeRef type = type_of(expr);
  const Target result = analysis_.value_of(expr);
  std::vector<GenericPointers::Operand> operands;
  for (Expr &operand : expr.operands) {
    GenericPointers::Operand &next = operands.emplace_back();
    const Target target = analysis_.value_of(operand);
    if (is_pointer(operand.type) && target.spaces.is_generic()) {
      next.element = types_.object(operand.type->element, target);
      const bool is_written = expr.effect >= Effect::Memory && !next.element->is_const;
      next.spaces = is_written ? writable(target.spaces.list()) : target.spaces.list();
    }
    next.value = take(operand);
  }
  expr.operands.clear();
  const auto operation = [&](std::vector<Expr> arguments) {
    const auto first = std::ranges::find_if(arguments, is_pointer, &Expr::type);
    const Space space = first == arguments.end() ? Space::Global : first->type->space;
    if (space == Space::Private && traits_of(expr).family == Family::Atomic)
      return ir::builtin(Builtin::PrivateAtomic, type, {});
    Expr action = expr;
    action.operands = std::move(arguments);
    action.type =
        returns_pointer ? pointer_to(types_.object(expr.type->element, result), space) : type;
    return returns_pointer ? convert(std::move(action), result.spaces, type) : action;
  };
  if (std::ranges::any_of(operands, [](const auto &operand) { return !operand.spaces.empty(); }))
    return generic_.dispatch(generic_builtin_name(expr), std::move(operands), operation);
  std::vector<Expr> arguments;
  for (auto &operand : operands)
    arguments.push_back(std::move(operand.value));
  return operation(std::move(arguments));
}

}  // namespace cutocl::passes::spaces
