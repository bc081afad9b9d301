#include "passes/common/recursion/tail_calls.h"

#include "analysis/syntax.h"
#include "ir/build.h"
#include "passes/common/recursion/calls.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::recursion {
namespace {

using namespace ir;

/// The operand that changes nothing, if the operation may be regrouped.
std::optional<std::int64_t> neutral_operand(Op op) {
  if (op == Op::Multiply || op == Op::BitAnd)
    return op == Op::Multiply ? 1 : -1;
  return op == Op::Add || op == Op::BitOr || op == Op::BitXor ? std::optional(0) : std::nullopt;
}

/// Whether it has the same value before the call that yields `result`.
bool is_known_before(const Expr &term, const Variable &result) {
  return !has_side_effects(term) && !any_expr(term, [&](const Expr &expr) {
    const Variable *root = root_variable(expr);
    return expr.effect != Effect::Pure || (is_lvalue(expr) && (root == nullptr || root == &result ||
                                                               root->storage != Storage::Private));
  });
}

/// If the expression combines `result` with such terms by `op`, collects those.
bool find_terms(const Expr &expr, const Variable &result, Op op, std::vector<Expr> &terms) {
  if (expr.variable == &result)
    return true;
  if (expr.kind != ExprKind::Binary || expr.op != op)
    return false;
  const size_t term = is_known_before(expr.operands[0], result) ? 0 : 1;
  terms.push_back(expr.operands[term]);
  return is_known_before(terms.back(), result) &&
         find_terms(expr.operands[1 - term], result, op, terms);
}

/// Gathers what the calls would apply to their results, in a variable that cannot overflow.
class Accumulator {
public:
  Accumulator(Module &module, Function &function) : module_(module), function_(function) {}

  /// Returns the variable's declaration, if it has made tail calls.
  Block run() {
    if (!is_integer(function_.result) || size_of(function_.result) < sizeof(int))
      return {};
    rewrite_blocks(function_.body, [&](Block &block) {
      for (size_t at = 0; at + 1 < block.size(); ++at)
        if (block[at].kind == StmtKind::Declare && call_in(block[at], {&function_}) != nullptr &&
            block[at + 1].kind == StmtKind::Return)
          gather(block, at);
    });
    if (total_ == nullptr)
      return {};
    for_each_stmt(function_.body, [&](Stmt &stmt) {
      if (stmt.kind == StmtKind::Return && call_in(stmt, {&function_}) == nullptr)
        stmt.expr = implicit_cast(
            binary(op_, use(*total_), implicit_cast(std::move(*stmt.expr), total_->type)),
            function_.result);
    });
    return list(declare(*total_, integer(neutral_operand(op_).value(), total_->type)));
  }

private:
  void gather(Block &block, size_t at) {
    const Expr &returned = *block[at + 1].expr;
    std::vector<Expr> terms;
    if (!neutral_operand(returned.op) || (total_ != nullptr && returned.op != op_) ||
        !find_terms(returned, *block[at].variable, returned.op, terms))
      return;
    op_ = returned.op;
    if (total_ == nullptr)
      total_ = &new_local(module_, "total", integer_type(size_of(function_.result), false));
    Expr operand = implicit_cast(terms.front(), total_->type);
    for (const Expr &term : llvm::drop_begin(terms))
      operand = binary(op_, std::move(operand), implicit_cast(term, total_->type));
    block[at + 1].expr = std::exchange(block[at].expr, assign(use(*total_), operand, op_));
    block[at].kind = StmtKind::Evaluate;
    block[at].variable = nullptr;
  }

  Module &module_;
  Function &function_;
  Variable *total_ = nullptr;
  Op op_ = Op::None;
};

void replace_tail_calls(Module &module, Function &function) {
  llvm::DenseSet<const Stmt *> in_loops;
  for_each_stmt(function.body, [&](const Stmt &loop) {
    if (analysis::is_loop(loop))
      for_each_stmt(loop.body, [&](const Stmt &stmt) { in_loops.insert(&stmt); });
  });
  const std::string again = unique_label(module, "again");
  bool needs_label = false;
  replace_statements(function.body, [&](Stmt &stmt) -> std::optional<Block> {
    if (stmt.kind != StmtKind::Return || call_in(stmt, {&function}) == nullptr)
      return std::nullopt;
    Block steps = pass_arguments(module, function.parameters, std::move(stmt.expr->operands));
    needs_label |= in_loops.contains(&stmt);
    steps.push_back(in_loops.contains(&stmt) ? jump_to(again) : statement(StmtKind::Continue));
    return steps;
  });
  Block &body = function.body;
  while (body.back().kind == StmtKind::Comment && body.back().comments.leading.empty())
    body.pop_back();
  if (body.back().kind == StmtKind::Continue)
    body.pop_back();
  if (needs_label)
    body.push_back(label(again));
}

}  // namespace

bool loop_tail_calls(Module &module, Function &function) {
  Block body = Accumulator(module, function).run();
  bool has_tail_call = false;
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    has_tail_call |= stmt.kind == StmtKind::Return && call_in(stmt, {&function}) != nullptr;
  });
  if (!has_tail_call)
    return false;
  replace_tail_calls(module, function);
  body.push_back(statement(StmtKind::For, {}, std::move(function.body)));
  body.back().comments.leading = {"// Where this ended by calling itself, it goes round again."};
  function.body = std::move(body);
  return true;
}

}  // namespace cutocl::passes::recursion
