#include "passes/common/fold_branches.h"

#include "ir/build.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <algorithm>
#include <utility>

namespace cutocl::passes {
namespace {

using namespace ir;

std::optional<bool> literal_truth(const Expr &condition) {
  // Operands are folded first, so what is left of a chain is no literal, however long it is.
  if (condition.op == Op::And || condition.op == Op::Or)
    return std::nullopt;
  const auto value = constant_value(condition);
  if (!value || any_expr(condition, [](const Expr &e) { return e.kind == ExprKind::Constant; }))
    return std::nullopt;
  return *value != 0;
}

/// The answer of a library's function that only ever says yes or no, or null.
const Expr *fixed_answer(const Function &function) {
  const Block &body = function.body;
  const bool is_fixed = function.location.file && function.location.file->is_system &&
                        is_bool(function.result) && body.size() == 1 &&
                        body[0].kind == StmtKind::Return && body[0].expr &&
                        literal_truth(*body[0].expr);
  return is_fixed ? &*body[0].expr : nullptr;
}

void fold_expression(Expr &expr) {
  if (expr.kind == ExprKind::Call) {
    const Expr *answer = fixed_answer(*expr.function);
    if (answer != nullptr && std::ranges::none_of(expr.operands, has_side_effects))
      expr = *answer;
    return;
  }
  if (expr.kind == ExprKind::Conditional) {
    if (const auto truth = literal_truth(expr.operands[0]))
      replace_with_operand(expr, *truth ? 1 : 2);
    return;
  }
  if (expr.op != Op::And && expr.op != Op::Or)
    return;
  const bool neutral = expr.op == Op::And;
  const auto left = literal_truth(expr.operands[0]);
  const auto right = literal_truth(expr.operands[1]);
  if (left == !neutral || (right == !neutral && !has_side_effects(expr.operands[0])))
    expr = boolean(!neutral);
  else if (left || right == neutral)
    expr = implicit_cast(std::move(expr.operands[left ? 1 : 0]), expr.type);
}

/// Whether the block holds a break or continue that belongs to the loop around it.
bool leaves_loop(const Block &block, bool counts_breaks = true) {
  return std::ranges::any_of(block, [&](const Stmt &stmt) {
    if (stmt.kind == StmtKind::For || stmt.kind == StmtKind::While ||
        stmt.kind == StmtKind::DoWhile)
      return false;
    return stmt.kind == StmtKind::Continue || (counts_breaks && stmt.kind == StmtKind::Break) ||
           leaves_loop(stmt.body, counts_breaks && stmt.kind != StmtKind::Switch) ||
           leaves_loop(stmt.otherwise, counts_breaks);
  });
}

bool declares(const Block &block) {
  return std::ranges::any_of(block,
                             [](const Stmt &stmt) { return stmt.kind == StmtKind::Declare; });
}

/// The one block that the statement always runs once, or null.
Block *sole_path(Stmt &stmt) {
  if (stmt.kind == StmtKind::Block)
    return &stmt.body;
  const bool tests = stmt.kind == StmtKind::If || stmt.kind == StmtKind::DoWhile;
  const auto truth = tests ? literal_truth(*stmt.expr) : std::nullopt;
  if (!truth || has_entry(stmt))
    return nullptr;
  if (stmt.kind == StmtKind::If)
    return *truth ? &stmt.body : &stmt.otherwise;
  return *truth || leaves_loop(stmt.body) ? nullptr : &stmt.body;
}

bool is_jump(const Stmt &stmt) {
  return stmt.kind == StmtKind::Return || stmt.kind == StmtKind::Break ||
         stmt.kind == StmtKind::Continue || stmt.kind == StmtKind::Goto;
}

void drop_unreachable(Block &block) {
  if (std::ranges::none_of(block, is_jump))
    return;
  const bool is_reentered = std::ranges::any_of(block, has_entry);
  bool is_reachable = true;
  Block kept;
  for (Stmt &stmt : block) {
    is_reachable = is_reachable || has_entry(stmt);
    const bool jumps = is_jump(stmt);
    if (is_reachable)
      kept.push_back(std::move(stmt));
    else if (is_reentered && stmt.kind == StmtKind::Declare)
      kept.push_back(declare(*stmt.variable));
    is_reachable = is_reachable && !jumps;
  }
  block = std::move(kept);
}

void fold(Block &block) {
  Block folded;
  for (Stmt &stmt : block) {
    fold(stmt.body);
    fold(stmt.otherwise);
    Block *path = sole_path(stmt);
    if (path == nullptr)
      folded.push_back(std::move(stmt));
    else if (declares(*path) && block.size() > 1)
      append_in_place_of(stmt, list(statement(StmtKind::Block, {}, std::move(*path))), folded);
    else
      append_in_place_of(stmt, std::move(*path), folded);
  }
  block = std::move(folded);
  drop_unreachable(block);
}

}  // namespace

void fold_branches(Module &module, Context & /*context*/) {
  // A function that comes to have a fixed answer lets its callers fold further.
  for (bool has_new_answer = true; std::exchange(has_new_answer, false);)
    for (const auto &function : module.functions) {
      const bool was_fixed = fixed_answer(*function) != nullptr;
      for_each_expr(function->body, fold_expression);
      fold(function->body);
      has_new_answer |= !was_fixed && fixed_answer(*function) != nullptr;
    }
}

}  // namespace cutocl::passes
