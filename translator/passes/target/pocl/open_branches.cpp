#include "passes/target/pocl/open_branches.h"

#include "analysis/meetings.h"
#include "ir/build.h"
#include "ir/builtins.h"

namespace cutocl::passes::pocl {

using namespace analysis;
using namespace ir;

namespace {

bool may_branch(const Expr &expr) {
  return is_short_circuit(expr) || expr.kind == ExprKind::Call ||
         (expr.kind == ExprKind::Builtin && expr.effect >= Effect::Memory);
}

/// Whether nothing that a compiler must leave in place comes before the first branch.
bool starts_with_branch(Statements statements) {
  for (const Stmt &stmt : statements) {
    if (is_barrier(stmt))
      return false;
    if (!stmt.body.empty() || !stmt.otherwise.empty() || any_expr_within(stmt, may_branch))
      return true;
    if (stmt.kind == StmtKind::Evaluate && modifies_operand(*stmt.expr) &&
        space_of(stmt.expr->operands[0]) != Space::Private)
      return false;
  }
  return false;
}

/// A loop with a simple test gets it at its end, and then starts by loading its variables.
bool splits_before_body(const Stmt &stmt) {
  if (!stmt.expr || stmt.kind == StmtKind::DoWhile || constant_value(*stmt.expr))
    return false;
  return !is_loop(stmt) || any_expr(*stmt.expr, may_branch);
}

void open_paths(Block &block, bool has_split, const Meetings &meetings) {
  size_t end = block.size();
  while (end > 0 && !meetings.in(block[end - 1]))
    --end;
  if (end == 0)
    return;
  Block result;
  for (size_t i = 0; i < block.size(); ++i) {
    Stmt &stmt = block[i];
    if (i < end && has_split && starts_with_branch(Statements(block).subspan(i)))
      result.push_back(evaluate(builtin(Builtin::OpenBranch, scalar_type(TypeKind::Void), {})));
    has_split = i + 1 < end && !jumps_out_of(stmt).empty();
    if (i < end && stmt.kind != StmtKind::Switch) {
      open_paths(stmt.body, splits_before_body(stmt), meetings);
      open_paths(stmt.otherwise, splits_before_body(stmt), meetings);
    }
    result.push_back(std::move(stmt));
  }
  block = std::move(result);
}

}  // namespace

void open_branches(Module &module, Context & /*context*/, const Target & /*target*/) {
  // Only statements that have not moved yet are asked about.
  const Meetings meetings = Meetings::indexed(module);
  for (Function *function : call_order(kernels(module)))
    if (meetings.in(*function))
      open_paths(function->body, false, meetings);
}

}  // namespace cutocl::passes::pocl
