#include "analysis/kernel/unchanged.h"

#include "ir/rewriting.h"
#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {
namespace {

using namespace ir;

class AddressFollower {
public:
  explicit AddressFollower(const Variable &object) : object_(object) {}

  /// Callers come before the functions that they call, and declarations before their uses.
  bool only_reads(const Function &function) {
    for_each_stmt(function.body, [&](const Stmt &stmt) {
      for (const Stmt &start : stmt.init)
        note(start);
      note(stmt);
    });
    return !may_change_;
  }

private:
  static bool moves_pointer(const Expr &expr) {
    return is_pointer(expr.type) &&
           (expr.kind == ExprKind::Cast || (expr.kind == ExprKind::Binary && expr.op != Op::Comma));
  }

  [[nodiscard]] bool points_inside(const Expr &expr) const {
    if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
      return lies_inside(expr.operands[0]);
    return moves_pointer(expr) ? points_inside(expr.operands[0])
                               : pointers_.contains(expr.variable);
  }

  [[nodiscard]] bool lies_inside(const Expr &place) const {
    const Expr &whole = whole_object(place);
    const bool is_reached = whole.kind == ExprKind::Deref || whole.kind == ExprKind::Index;
    return is_reached ? points_inside(whole.operands[0]) : whole.variable == &object_;
  }

  void note(const Stmt &stmt) {
    for_each_root(stmt, [&](const Expr &root) {
      for_each_expr(root, [&](const Expr &expr) { note(expr); });
      if (stmt.kind == StmtKind::Declare && points_inside(root))
        pointers_.insert(stmt.variable);
      else
        may_change_ |= points_inside(root) || (stmt.kind == StmtKind::Asm && lies_inside(root));
    });
  }

  void note(const Expr &expr) {
    may_change_ |= modifies_operand(expr) && lies_inside(expr.operands[0]);
    for (const auto &[position, operand] : llvm::enumerate(expr.operands)) {
      if (!points_inside(operand))
        continue;
      if (expr.kind == ExprKind::Call)
        pointers_.insert(expr.function->parameters[position]);
      else
        may_change_ |=
            expr.kind != ExprKind::Deref && expr.kind != ExprKind::Index && !moves_pointer(expr);
    }
  }

  const Variable &object_;
  VariableSet pointers_;  // that may lead into it
  bool may_change_ = false;
};

}  // namespace

bool stays_unchanged(Function &kernel, const Variable &parameter) {
  AddressFollower follower(parameter);
  const std::vector<Function *> functions = call_order({&kernel});
  return llvm::all_of(llvm::reverse(functions),
                      [&](const Function *function) { return follower.only_reads(*function); });
}

}  // namespace cutocl::analysis
