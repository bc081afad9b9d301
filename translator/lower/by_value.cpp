#include "lower/by_value.h"

#include "ir/build.h"
#include "ir/walk.h"

#include <algorithm>
#include <utility>

namespace cutocl::lower {
namespace {

using ir::ExprKind;

constexpr std::uint64_t kLargestCopy = 32;

bool is_object(const ir::Expr &expr, const ir::Variable &pointer) {
  return expr.kind == ExprKind::Deref && expr.operands[0].variable == &pointer;
}

bool is_part_of_object(const ir::Expr &expr, const ir::Variable &pointer) {
  return is_object(ir::whole_object(expr), pointer);
}

bool address_matters(const ir::Block &body, const ir::Variable &pointer) {
  int bare_uses = 0;
  bool escapes = false;
  ir::for_each_expr(body, [&](const ir::Expr &expr) {
    bare_uses += (expr.variable == &pointer ? 1 : 0) - (is_object(expr, pointer) ? 1 : 0);
    escapes |= (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay) &&
               is_part_of_object(expr.operands[0], pointer);
  });
  return escapes || bare_uses != 0;
}

bool always_reads(const ir::Expr &expr, const ir::Variable &pointer) {
  if (expr.kind == ExprKind::Conditional || expr.op == ir::Op::And || expr.op == ir::Op::Or)
    return always_reads(expr.operands[0], pointer);
  return is_object(expr, pointer) ||
         std::ranges::any_of(expr.operands, [&](const ir::Expr &operand) {
           return always_reads(operand, pointer);
         });
}

/// A reference that is not always read may lie past the end of an array.
bool always_reads(const ir::Block &body, const ir::Variable &pointer) {
  for (const ir::Stmt &stmt : body) {
    if (stmt.expr && stmt.kind != ir::StmtKind::DoWhile && always_reads(*stmt.expr, pointer))
      return true;
    if (stmt.kind != ir::StmtKind::Declare && stmt.kind != ir::StmtKind::Evaluate &&
        stmt.kind != ir::StmtKind::Comment)
      break;
  }
  return false;
}

}  // namespace

bool pass_by_value(ir::Function &function, ir::Variable &parameter, bool is_empty_class) {
  const ir::TypeRef object = parameter.type->element;
  // An array that is indexed at run time would move from registers to memory.
  if (object->is_volatile || ir::contains(object, ir::TypeKind::Array) != is_empty_class ||
      ir::size_of(object) > kLargestCopy || address_matters(function.body, parameter) ||
      !(is_empty_class || always_reads(function.body, parameter)))
    return false;
  const ir::TypeRef reference = std::exchange(parameter.type, object);
  ir::for_each_expr(function.body, [&](ir::Expr &expr) {
    // If the object is a pointer, what it points to looks the same once the operand is replaced.
    if (is_object(expr, parameter) && ir::same_type(expr.operands[0].type, reference)) {
      const Location location = expr.location;
      expr = ir::use(parameter);
      expr.location = location;
    }
  });
  return true;
}

}  // namespace cutocl::lower
