#include "passes/readable/use_vector_operators.h"

#include "ir/build.h"
#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {
namespace {

using namespace ir;

/// Whether the expression is what OpenCL takes from the parameter for that lane of a `vector`.
bool is_lane_of(const Expr &expr, const Variable &parameter, size_t lane, const TypeRef &vector) {
  if (same_type(parameter.type, vector->element))
    return expr.variable == &parameter;
  return same_type(parameter.type, vector) && expr.kind == ExprKind::Component &&
         expr.index == lane && expr.operands[0].variable == &parameter;
}

/// The same for the vector that the parameter points to, whose lanes may be reached as an array's.
bool is_lane_at(const Expr &expr, const Variable &pointer, size_t lane) {
  if (expr.kind != ExprKind::Component && expr.kind != ExprKind::Index)
    return false;
  const Expr &whole = expr.operands[0];
  const bool is_placed =
      expr.kind == ExprKind::Component
          ? expr.index == lane && whole.kind == ExprKind::Deref
          : constant_value(expr.operands[1]) == lane && whole.kind == ExprKind::Cast;
  return is_placed && whole.operands[0].variable == &pointer &&
         same_type(expr.type, pointer.type->element->element);
}

/// Narrower lanes are promoted in C++, and not in a vector.
bool is_wide_vector(const TypeRef &type) {
  return is_vector(type) && !type->is_volatile && type->element->kind >= TypeKind::Int;
}

bool is_lane_arithmetic(Op op) {
  return llvm::is_contained({Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Negate}, op);
}

/// For a function that returns a list of lanes.
std::optional<Expr> as_operator(const Expr &call) {
  const Function &function = *call.function;
  if (function.body.size() != 1 || function.body[0].kind != StmtKind::Return ||
      !is_wide_vector(function.result) ||
      llvm::none_of(call.operands, [](const Expr &given) { return is_vector(given.type); }))
    return std::nullopt;
  const Expr &lanes = *function.body[0].expr;
  if (lanes.kind != ExprKind::Aggregate || lanes.operands.size() != lanes.type->count)
    return std::nullopt;
  const Expr &model = lanes.operands[0];
  for (const auto &[lane, value] : llvm::enumerate(lanes.operands)) {
    if (value.kind != model.kind || value.kind == ExprKind::Assign || value.op != model.op ||
        !is_lane_arithmetic(value.op) || value.operands.size() != function.parameters.size())
      return std::nullopt;
    for (const auto &[operand, parameter] : llvm::zip(value.operands, function.parameters))
      if (!is_lane_of(operand, *parameter, lane, lanes.type))
        return std::nullopt;
  }
  return Expr{.kind = model.kind, .op = model.op, .type = call.type, .operands = call.operands};
}

/// For a function that updates each lane of its first parameter.
std::optional<Expr> as_assignment(const Expr &call) {
  const Function &function = *call.function;
  if (function.parameters.size() != 2 || !is_pointer(function.parameters[0]->type))
    return std::nullopt;
  const TypeRef &vector = function.parameters[0]->type->element;
  if (!is_wide_vector(vector) || function.body.size() != vector->count ||
      has_side_effects(call.operands[0]))
    return std::nullopt;
  for (const auto &[lane, stmt] : llvm::enumerate(function.body))
    if (stmt.kind != StmtKind::Evaluate || stmt.expr->kind != ExprKind::Assign ||
        !is_lane_arithmetic(stmt.expr->op) || stmt.expr->op != function.body[0].expr->op ||
        !is_lane_at(stmt.expr->operands[0], *function.parameters[0], lane) ||
        !is_lane_of(stmt.expr->operands[1], *function.parameters[1], lane, vector))
      return std::nullopt;
  return assign(deref(call.operands[0]), call.operands[1], function.body[0].expr->op);
}

}  // namespace

void use_vector_operators(Module &module, Context & /*context*/) {
  for (Function *function : call_order(kernels(module)))
    for_each_expr(function->body, [](Expr &expr) {
      if (expr.kind != ExprKind::Call ||
          expr.function->source_name.find("operator") == std::string::npos)
        return;
      if (auto own = is_void(expr.type) ? as_assignment(expr) : as_operator(expr))
        expr = std::move(*own);
    });
}

}  // namespace cutocl::passes
