#include "analysis/syntax.h"

#include <algorithm>

namespace cutocl::analysis {

using namespace ir;

namespace {

void add_jumps(const Stmt &stmt, bool in_loop, bool in_switch, std::vector<const Stmt *> &jumps) {
  if (stmt.kind == StmtKind::Return || (stmt.kind == StmtKind::Continue && !in_loop) ||
      (stmt.kind == StmtKind::Break && !in_loop && !in_switch))
    jumps.push_back(&stmt);
  for (const Block *block : {&stmt.body, &stmt.otherwise})
    for (const Stmt &inner : *block)
      add_jumps(inner, in_loop || is_loop(stmt), in_switch || stmt.kind == StmtKind::Switch, jumps);
}

bool is_safe_divisor(const Expr &divisor) {
  const Expr &bare = without_casts(divisor);
  if (!is_integer(divisor.type))
    return true;
  if (bare.kind == ExprKind::WorkItem)
    return bare.work_item == WorkItem::BlockSize || bare.work_item == WorkItem::GridSize;
  return constant_value(divisor).value_or(0) > 0;
}

bool has_harmless_address(const Expr &lvalue) {
  if (lvalue.kind == ExprKind::Variable || lvalue.kind == ExprKind::String)
    return true;
  if (!is_part(lvalue))
    return is_lvalue(lvalue) && std::ranges::all_of(lvalue.operands, is_harmless);
  return has_harmless_address(lvalue.operands[0]) &&
         (lvalue.kind != ExprKind::Index || is_harmless(lvalue.operands[1]));
}

}  // namespace

bool is_loop(const Stmt &stmt) {
  return stmt.kind == StmtKind::For || stmt.kind == StmtKind::While ||
         stmt.kind == StmtKind::DoWhile;
}

bool is_jump(const Stmt &stmt) {
  return stmt.kind == StmtKind::Break || stmt.kind == StmtKind::Continue ||
         stmt.kind == StmtKind::Return;
}

std::vector<const Stmt *> jumps_out_of(Statements statements) {
  std::vector<const Stmt *> jumps;
  for (const Stmt &stmt : statements)
    add_jumps(stmt, false, false, jumps);
  return jumps;
}

std::vector<const Stmt *> jumps_out_of(const Stmt &stmt) { return jumps_out_of({&stmt, 1}); }

bool holds_case(const Stmt &stmt) {
  return stmt.kind == StmtKind::Case ||
         (stmt.kind != StmtKind::Switch && (std::ranges::any_of(stmt.body, holds_case) ||
                                            std::ranges::any_of(stmt.otherwise, holds_case)));
}

bool has_inline_ptx(const Function &function, llvm::function_ref<bool(llvm::StringRef)> is_wanted) {
  bool found = false;
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    found = found || (stmt.kind == StmtKind::Asm && (!is_wanted || is_wanted(stmt.text)));
  });
  return found;
}

bool is_short_circuit(const Expr &expr) {
  return expr.kind == ExprKind::Conditional ||
         (expr.kind == ExprKind::Binary && (expr.op == Op::And || expr.op == Op::Or));
}

std::vector<const Expr *> comma_parts(const Expr &expr) {
  if (expr.kind != ExprKind::Binary || expr.op != Op::Comma)
    return {&expr};
  std::vector<const Expr *> parts = comma_parts(expr.operands[0]);
  std::ranges::copy(comma_parts(expr.operands[1]), std::back_inserter(parts));
  return parts;
}

const Expr &without_casts(const Expr &expr) {
  return expr.kind == ExprKind::Cast ? without_casts(expr.operands[0]) : expr;
}

Space space_of(const Expr &lvalue) {
  const Expr &object = whole_object(lvalue);
  if (object.kind == ExprKind::Deref || object.kind == ExprKind::Index)
    return object.operands[0].type->space;
  if (object.kind != ExprKind::Variable)
    return object.kind == ExprKind::String ? Space::Constant : Space::Private;
  switch (object.variable->storage) {
  case Storage::Private:
    return Space::Private;
  case Storage::Device:
    return Space::Global;
  case Storage::Constant:
  case Storage::Table:
    return Space::Constant;
  default:
    return Space::Local;
  }
}

bool is_harmless(const Expr &expr) {
  switch (expr.kind) {
  case ExprKind::Variable:
    return expr.variable->storage == Storage::Private;
  case ExprKind::AddressOf:
  case ExprKind::Decay:
    return has_harmless_address(expr.operands[0]);
  case ExprKind::Deref:
  case ExprKind::Call:
    return false;
  case ExprKind::Index:
    if (!is_part(expr) || !constant_value(expr.operands[1]))
      return false;
    break;
  case ExprKind::Builtin:
    if (expr.effect > Effect::Thread)
      return false;
    break;
  default:
    break;
  }
  if ((expr.op == Op::Divide || expr.op == Op::Remainder) && !is_safe_divisor(expr.operands[1]))
    return false;
  return !modifies_operand(expr) && std::ranges::all_of(expr.operands, is_harmless);
}

void add_mentions(const Stmt &stmt, VariableSet &variables) {
  for_each_expr_within(stmt, [&](const Expr &expr) {
    if (expr.kind == ExprKind::Variable)
      variables.insert(expr.variable);
  });
}

}  // namespace cutocl::analysis
