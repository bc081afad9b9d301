#include "analysis/uniformity/aliases.h"

namespace cutocl::analysis {

using namespace ir;

namespace {

bool points_to(const TypeRef &type, Space space) {
  return is_pointer(type) && type->space == space;
}

const void *origin_of_pointer(const Expr &pointer);

const void *origin_of_object(const Expr &lvalue) {
  const Expr &object = whole_object(lvalue);
  if (object.kind == ExprKind::Variable)
    return object.variable;
  return object.operands.empty() ? nullptr : origin_of_pointer(object.operands[0]);
}

const void *origin_of_pointer(const Expr &pointer) {
  switch (pointer.kind) {
  case ExprKind::Variable:
    return pointer.variable;
  case ExprKind::Member:
    return &pointer.operands[0].type->record->fields[pointer.index];
  case ExprKind::AddressOf:
  case ExprKind::Decay:
    return origin_of_object(pointer.operands[0]);
  case ExprKind::Cast:
  case ExprKind::Unary:
  case ExprKind::Binary:
  case ExprKind::Assign:
    return origin_of_pointer(pointer.operands[0]);
  default:
    return nullptr;
  }
}

}  // namespace

Aliases::Aliases(const Module &module) {
  const std::vector<Function *> functions = call_order(kernels(module));
  for (const Function *function : functions) {
    parameters_.insert(function->parameters.begin(), function->parameters.end());
    for_each_stmt(function->body, [&](const Stmt &stmt) {
      for_each_root(stmt, [&](const Expr &root) { find_escapes(root); });
    });
    join_origins(*function);
  }
  for (const Function *function : functions)
    for_each_expr(function->body, [&](const Expr &expr) { find_writes(expr); });
}

bool Aliases::escapes(const Variable &variable) const {
  return escaped_.contains(&variable) && !innermost_element(variable.type)->is_const;
}

bool Aliases::is_followed(const Variable &parameter) const {
  return points_to(parameter.type, Space::Private) && parameters_.contains(&parameter) &&
         !is_void(parameter.type->element) && !escaped_.contains(&parameter);
}

bool Aliases::may_be_written(const Expr &lvalue) const {
  return written_.contains(leader(origin_of_object(lvalue)));
}

void Aliases::find_escapes(const Expr &expr) {
  if (expr.kind == ExprKind::Call) {
    find_escapes_in_call(expr);
  } else if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay) {
    find_escapes_in_indices(expr.operands[0]);
    const Expr &object = whole_object(expr.operands[0]);
    if (object.kind == ExprKind::Variable)
      escaped_.insert(object.variable);
    else if (object.kind == ExprKind::Deref)
      find_escapes(object.operands[0]);
  } else if (expr.kind == ExprKind::Variable) {
    if (points_to(expr.type, Space::Private))
      escaped_.insert(expr.variable);
  } else if (expr.kind != ExprKind::Deref || expr.operands[0].kind != ExprKind::Variable) {
    for (const Expr &operand : expr.operands)
      find_escapes(operand);
  }
}

void Aliases::find_escapes_in_indices(const Expr &lvalue) {
  if (!is_part(lvalue)) {
    find_escapes(lvalue);
    return;
  }
  find_escapes_in_indices(lvalue.operands[0]);
  if (lvalue.kind == ExprKind::Index)
    find_escapes(lvalue.operands[1]);
}

void Aliases::find_escapes_in_call(const Expr &call) {
  for (size_t i = 0; i < call.operands.size(); ++i) {
    const Variable &parameter = *call.function->parameters[i];
    const Expr &argument = without_casts(call.operands[i]);
    const bool only_read = is_pointer(parameter.type) && parameter.type->element->is_const &&
                           is_arithmetic(parameter.type->element);
    const bool stays = only_read || is_followed(parameter);
    if (stays && argument.kind == ExprKind::AddressOf)
      find_escapes_in_indices(argument.operands[0]);
    else if (!stays || argument.kind != ExprKind::Variable)
      find_escapes(argument);
  }
}

void Aliases::join(Origin origin, const Expr &pointer) {
  if (points_to(pointer.type, Space::Global) && pointer.kind != ExprKind::Null)
    buffers_.unionSets(origin, origin_of_pointer(pointer));
}

void Aliases::join_origins(const Function &function) {
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    if (stmt.expr && (stmt.kind == StmtKind::Declare || stmt.kind == StmtKind::Return))
      join(stmt.variable, *stmt.expr);
  });
  for_each_expr(function.body, [&](const Expr &expr) {
    if (expr.kind == ExprKind::Assign)
      join(origin_of_pointer(expr.operands[0]), expr.operands[1]);
    for (size_t i = 0; i < expr.operands.size(); ++i) {
      if (expr.kind == ExprKind::Call)
        join(expr.function->parameters[i], expr.operands[i]);
      else if (expr.kind == ExprKind::Conditional)
        join(nullptr, expr.operands[i]);
    }
  });
}

void Aliases::find_writes(const Expr &expr) {
  if (modifies_operand(expr) && space_of(expr.operands[0]) == Space::Global)
    written_.insert(leader(origin_of_object(expr.operands[0])));
  if (expr.kind != ExprKind::Builtin || expr.effect != Effect::Memory)
    return;
  for (const Expr &operand : expr.operands)
    if (points_to(operand.type, Space::Global))
      written_.insert(leader(origin_of_pointer(operand)));
}

Aliases::Origin Aliases::leader(Origin origin) const {
  const auto found = buffers_.findLeader(origin);
  return found == buffers_.member_end() ? origin : *found;
}

}  // namespace cutocl::analysis
