// Walks backwards, and again until what is live at the loops and labels stops growing.
#include "analysis/liveness.h"

#include "analysis/syntax.h"

#include <llvm/ADT/SetOperations.h>
#include <llvm/ADT/StringMap.h>

namespace cutocl::analysis {
namespace {

using namespace ir;

class Liveness {
public:
  explicit Liveness(llvm::function_ref<bool(const Stmt &)> wanted) : wanted_(wanted) {}

  LiveVariables of(const Block &body) {
    while (std::exchange(has_grown_, false)) {
      VariableSet live;
      pass(body, live, {});
    }
    return std::move(after_);
  }

private:
  struct Around {
    const VariableSet *at_break = nullptr, *at_continue = nullptr;
    VariableSet *at_cases = nullptr;
  };

  static void add(const Expr &root, VariableSet &live) {
    for_each_expr(root, [&](const Expr &expr) {
      if (expr.kind == ExprKind::Variable && expr.variable->storage == Storage::Private)
        live.insert(expr.variable);
    });
  }

  /// Each turns what is live after the code into what is live before it.
  void pass(const Block &block, VariableSet &live, const Around &around) {
    for (const Stmt &stmt : llvm::reverse(block)) {
      if (wanted_(stmt))
        after_[&stmt] = live;
      if (is_loop(stmt))
        pass_loop(stmt, live, around);
      else if (stmt.kind == StmtKind::Evaluate && stmt.expr->kind == ExprKind::Assign &&
               stmt.expr->op == Op::None && stmt.expr->operands[0].kind == ExprKind::Variable)
        pass_assignment(*stmt.expr, live);
      else
        pass(stmt, live, around);
    }
  }

  static void pass_assignment(const Expr &assignment, VariableSet &live) {
    live.erase(assignment.operands[0].variable);
    add(assignment.operands[1], live);
  }

  void pass(const Stmt &stmt, VariableSet &live, const Around &around) {
    switch (stmt.kind) {
    case StmtKind::Switch: {
      VariableSet within = live;
      VariableSet at_cases;
      pass(stmt.body, within, {&live, around.at_continue, &at_cases});
      llvm::set_union(live, at_cases);
      break;
    }
    case StmtKind::If: {
      VariableSet otherwise = live;
      pass(stmt.body, live, around);
      pass(stmt.otherwise, otherwise, around);
      llvm::set_union(live, otherwise);
      break;
    }
    case StmtKind::Case:
      llvm::set_union(*around.at_cases, live);
      break;
    case StmtKind::Label:
      has_grown_ |= llvm::set_union(at_labels_[stmt.text], live);
      break;
    case StmtKind::Goto:
      live = at_labels_[stmt.text];
      break;
    case StmtKind::Break:
    case StmtKind::Continue:
      live = *(stmt.kind == StmtKind::Break ? around.at_break : around.at_continue);
      break;
    case StmtKind::Return:
      live.clear();
      break;
    default:
      pass(stmt.body, live, around);
    }
    for_each_root(stmt, [&](const Expr &root) { add(root, live); });
    live.erase(stmt.variable);
  }

  void pass_loop(const Stmt &loop, VariableSet &live, const Around &around) {
    VariableSet at_test = at_bodies_[&loop];
    if (loop.expr) {
      llvm::set_union(at_test, live);
      add(*loop.expr, at_test);
    }
    VariableSet at_step = at_test;
    if (loop.step)
      add(*loop.step, at_step);
    VariableSet at_body = at_step;
    pass(loop.body, at_body, {&live, &at_step, around.at_cases});
    has_grown_ |= llvm::set_union(at_bodies_[&loop], at_body);
    live = std::move(loop.kind == StmtKind::DoWhile ? at_body : at_test);
    pass(loop.init, live, around);
  }

  llvm::function_ref<bool(const Stmt &)> wanted_;
  LiveVariables after_, at_bodies_;
  llvm::StringMap<VariableSet> at_labels_;
  bool has_grown_ = true;
};

}  // namespace

LiveVariables live_after(const Block &body, llvm::function_ref<bool(const Stmt &)> wanted) {
  return Liveness(wanted).of(body);
}

}  // namespace cutocl::analysis
