#include "ir/rewriting.h"

#include "ir/build.h"
#include "ir/walk.h"

#include <algorithm>

namespace cutocl::passes {

using namespace ir;

namespace {

bool has_entry(const Stmt &stmt, bool counts_cases) {
  const auto inside = [&](const Stmt &nested) {
    return has_entry(nested, counts_cases && stmt.kind != StmtKind::Switch);
  };
  return stmt.kind == StmtKind::Label || (counts_cases && stmt.kind == StmtKind::Case) ||
         std::ranges::any_of(stmt.body, inside) || std::ranges::any_of(stmt.otherwise, inside);
}

}  // namespace

VariableSet changed_variables(const Block &block) {
  VariableSet changed;
  for_each_expr(block, [&](const Expr &expr) {
    if (modifies_operand(expr) || expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
      changed.insert(root_variable(expr.operands[0]));
  });
  for_each_stmt(block, [&](const Stmt &stmt) {
    for (const AsmOperand &operand : stmt.asm_operands)
      changed.insert(root_variable(operand.value));
  });
  return changed;
}

bool has_entry(const Stmt &stmt) { return has_entry(stmt, true); }

std::vector<Function *> callers_first(const Module &module) {
  std::vector<Function *> order = call_order(kernels(module));
  std::ranges::reverse(order);
  return order;
}

const Expr &whole_of(const Expr &expr) {
  const bool is_part = expr.kind == ExprKind::Member || expr.kind == ExprKind::Component ||
                       (expr.kind == ExprKind::Index && is_array(expr.operands[0].type));
  return is_part ? whole_of(expr.operands[0]) : expr;
}

void replace_with_operand(Expr &expr, size_t operand) {
  Expr kept = std::move(expr.operands[operand]);
  expr = std::move(kept);
}

void append_in_place_of(const Stmt &original, Block replacement, Block &block) {
  const Comments &comments = original.comments;
  if (replacement.empty() && (!comments.leading.empty() || comments.blank_line_before))
    replacement.emplace_back();
  else if (!replacement.empty() && replacement.front().comments.trailing.empty())
    replacement.front().comments.trailing = comments.trailing;
  if (!replacement.empty()) {
    Comments &first = replacement.front().comments;
    first.leading.insert(first.leading.begin(), comments.leading.begin(), comments.leading.end());
    first.blank_line_before |= comments.blank_line_before;
  }
  append(block, std::move(replacement));
}

}  // namespace cutocl::passes
