#include "analysis/kernel/value_flow.h"

#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

const Expr *pointer_behind(const Expr &lvalue) {
  if (lvalue.kind != ExprKind::Deref && lvalue.kind != ExprKind::Index &&
      lvalue.kind != ExprKind::Member && lvalue.kind != ExprKind::Component)
    return nullptr;
  const Expr &base = lvalue.operands[0];
  return is_pointer(base.type) ? &base : pointer_behind(base);
}

ValueFlow::ValueFlow(Function &kernel) : functions(call_order({&kernel})) {
  for (const Function *function : functions)
    for_each_expr(function->body, [&](const Expr &expr) {
      if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
        exposed_.insert(root_variable(expr.operands[0]));
    });
  for (const Function *function : functions)
    add_edges(*function, function->body, {});
}

ValueFlow::Cell ValueFlow::cell_of(const Variable &variable) const {
  if (variable.storage != Storage::Private)
    return nullptr;
  return exposed_.contains(&variable) ? static_cast<Cell>(this) : &variable;
}

ValueFlow::Cell ValueFlow::cell_of(const Expr &expr) const {
  if (expr.kind == ExprKind::Call)
    return expr.function;
  if (const Variable *variable = root_variable(expr))
    return cell_of(*variable);
  const Expr *pointer = pointer_behind(expr);
  const bool is_private = pointer != nullptr && (pointer->type->space == Space::Private ||
                                                 pointer->type->space == Space::Unknown);
  return is_private ? this : nullptr;
}

void ValueFlow::add_edges(const Expr &expr, const std::vector<const Expr *> &conditions) {
  if (modifies_operand(expr)) {
    const bool is_plain = expr.kind == ExprKind::Assign && expr.op == Op::None;
    edges.push_back({cell_of(expr.operands[0]), is_plain ? &expr.operands[1] : &expr, conditions});
  } else if (expr.kind == ExprKind::Call) {
    for (const auto [parameter, argument] : llvm::zip(expr.function->parameters, expr.operands))
      edges.push_back({cell_of(*parameter), &argument, {}});
  }
}

void ValueFlow::add_edges(const Function &function, const Block &block,
                          const std::vector<const Expr *> &outer) {
  for (const Stmt &stmt : block) {
    std::vector<const Expr *> inner = outer;
    if (stmt.expr && stmt.kind == StmtKind::Declare)
      edges.push_back({cell_of(*stmt.variable), &*stmt.expr, {}});
    else if (stmt.expr && stmt.kind == StmtKind::Return)
      edges.push_back({&function, &*stmt.expr, outer});
    else if (stmt.expr && stmt.kind != StmtKind::Evaluate)
      inner.push_back(&*stmt.expr);
    for_each_root(stmt, [&](const Expr &root) {
      for_each_expr(root, [&](const Expr &expr) { add_edges(expr, inner); });
    });
    add_edges(function, stmt.init, outer);
    add_edges(function, stmt.body, inner);
    add_edges(function, stmt.otherwise, inner);
  }
}

}  // namespace cutocl::analysis
