#include "analysis/progress/dependence.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

using NodeTest = llvm::function_ref<bool(const Expr &)>;

/// With `must_hold`, the rest matters only if the expression is true.
bool always_evaluates(const Expr &expr, NodeTest test, bool must_hold = false) {
  if (test(expr))
    return true;
  if (must_hold && expr.op == Op::And)
    return llvm::any_of(expr.operands, [&](auto &e) { return always_evaluates(e, test, true); });
  const llvm::ArrayRef<Expr> operands = expr.operands;
  return llvm::any_of(is_short_circuit(expr) ? operands.take_front() : operands,
                      [&](const Expr &operand) { return always_evaluates(operand, test); });
}

/// What is true of the paths through some statements. The greatest holds for a branch.
enum class Paths : std::uint8_t { AllPass, SomeGoOn, SomeContinue };

Paths paths_through(const Block &block, NodeTest test) {
  for (const Stmt &stmt : block) {
    if ((stmt.expr && always_evaluates(*stmt.expr, test)) || stmt.kind == StmtKind::Break ||
        stmt.kind == StmtKind::Return || stmt.kind == StmtKind::Goto)
      return Paths::AllPass;
    Paths paths = Paths::SomeGoOn;
    if (stmt.kind == StmtKind::If)
      paths = std::max(paths_through(stmt.body, test), paths_through(stmt.otherwise, test));
    else if (stmt.kind == StmtKind::Block)
      paths = paths_through(stmt.body, test);
    else if (llvm::is_contained(llvm::map_range(jumps_out_of(stmt), std::mem_fn(&Stmt::kind)),
                                StmtKind::Continue))
      paths = Paths::SomeContinue;
    if (paths != Paths::SomeGoOn)
      return paths;
  }
  return Paths::SomeGoOn;
}

}  // namespace

const Variable *base_of(const Expr &expr) {
  if (expr.kind == ExprKind::Variable || expr.operands.empty())
    return expr.variable;
  return base_of(expr.operands[0]);
}

Dependence::Dependence(const Block &body) { add(body, {}); }

Dependence::Dependence(const Stmt &loop) {
  if (loop.expr)
    exits.push_back(&*loop.expr);
  for_each_root(loop, [&](const Expr &root) { add(root); });
  const std::vector<const Stmt *> jumps = jumps_out_of(loop.body);
  add(loop.body, {jumps.begin(), jumps.end()});
}

void Dependence::add(const Block &block, const llvm::DenseSet<const Stmt *> &leaving) {
  for (const Stmt &stmt : block) {
    if (leaving.contains(&stmt) || stmt.kind == StmtKind::Goto)
      llvm::append_range(stmt.kind == StmtKind::Continue ? continues : exits, conditions_);
    if (stmt.kind == StmtKind::Declare && stmt.expr)
      steps.push_back({stmt.variable, &*stmt.expr, nullptr, conditions_});
    add(stmt.init, leaving);
    for_each_root(stmt, [&](const Expr &root) { add(root); });
    if (stmt.expr)
      conditions_.push_back(&*stmt.expr);
    add(stmt.body, leaving);
    add(stmt.otherwise, leaving);
    if (stmt.expr)
      conditions_.pop_back();
  }
}

void Dependence::add(const Expr &root) {
  for_each_expr(root, [&](const Expr &expr) {
    if (modifies_operand(expr))
      steps.push_back({base_of(expr.operands[0]), expr.op == Op::None ? &expr.operands[1] : &expr,
                       &expr, conditions_});
    else if (expr.kind == ExprKind::Call)
      for (const Expr &operand : expr.operands)
        if (is_pointer(operand.type) && operand.type->space == Space::Private &&
            !operand.type->element->is_const)
          steps.push_back({base_of(operand), &expr, &expr, conditions_});
  });
}

Dependence::Exprs Dependence::slice(Exprs from, bool with_control) const {
  VariableSet seen;
  for (size_t i = 0; i < from.size(); ++i)
    for_each_expr(*from[i], [&](const Expr &expr) {
      if (expr.kind != ExprKind::Variable || !seen.insert(expr.variable).second)
        return;
      for (const Step &step : steps)
        if (step.target == expr.variable) {
          from.push_back(step.value);
          if (with_control)
            llvm::append_range(from, step.conditions);
        }
    });
  return from;
}

bool in_every_round(const Stmt &loop, NodeTest test) {
  return (loop.expr && always_evaluates(*loop.expr, test, true)) ||
         (loop.step && always_evaluates(*loop.step, test)) ||
         paths_through(loop.body, test) == Paths::AllPass;
}

}  // namespace cutocl::analysis
