#include "analysis/progress/split_meetings.h"

#include "analysis/progress/spread.h"
#include "ir/build.h"
#include "ir/builtins.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

/// The meetings on one path that may be meant for threads on another.
struct PathMeetings {
  size_t barriers = 0, warp_syncs = 0;  // plain ones that stand directly in it
  bool has_other_barrier = false, names_whole_warp = false;
  std::vector<const Expr *> masks;

  [[nodiscard]] bool has_barrier() const { return barriers > 0 || has_other_barrier; }
};

bool is_upper_bound(Op op) { return op == Op::Less || op == Op::LessEqual; }
bool is_lower_bound(Op op) { return op == Op::Greater || op == Op::GreaterEqual; }

/// Whether the threads that pass one condition look like a part of those that pass the other.
bool are_nested(const Expr &a, const Expr &b) {
  return same_expr(a, b) || (is_upper_bound(a.op) && is_upper_bound(b.op)) ||
         (is_lower_bound(a.op) && is_lower_bound(b.op));
}

/// Whether the two conditions look as if they gave threads different roles.
bool are_rivals(const Expr &a, const Expr &b) {
  const auto compares = [](const Expr &e) { return e.op >= Op::Less && e.op <= Op::NotEqual; };
  if (!compares(a) || !compares(b) || !same_expr(a.operands[0], b.operands[0]))
    return same_expr(opposite(truth(a)), truth(b));
  return !are_nested(a, b);
}

class SplitFinder {
public:
  SplitFinder(Function &kernel, const Meetings &meetings, StmtTest is_trusted, StmtTest may_diverge)
      : functions_(call_order({&kernel})), meetings_(meetings), is_trusted_(is_trusted),
        may_diverge_(may_diverge) {}

  const Stmt *run() {
    for (const Function *function : functions_)
      if (meetings_.in(*function))
        search(function->body);
    return found_;
  }

private:
  void search(Statements block) {
    for (; !block.empty() && found_ == nullptr; block = block.subspan(1)) {
      const Stmt &stmt = block.front();
      if (!meetings_.in(stmt))
        continue;
      if (!is_trusted_(stmt))
        check(stmt, block.subspan(1));
      search(stmt.body);
      search(stmt.otherwise);
    }
  }

  void check(const Stmt &stmt, Statements rest) {
    if (stmt.kind == StmtKind::If)
      check_branch(stmt, rest);
    else if (stmt.kind == StmtKind::Switch)
      check_switch(stmt);
    for_each_root(stmt, [&](const Expr &root) { check_choices(stmt, root); });
  }

  void check_branch(const Stmt &stmt, Statements rest) {
    compare(stmt, *stmt.expr, stmt.body, stmt.otherwise, true);
    for (const Block *arm : {&stmt.body, &stmt.otherwise})
      if (!arm->empty() && is_jump(arm->back()))
        compare(stmt, *stmt.expr, *arm, rest, false);
    for (const Stmt &later : rest)
      if (later.kind == StmtKind::If && meetings_.in(later) &&
          (are_rivals(*stmt.expr, *later.expr) || may_share_barriers(stmt, later)))
        compare(stmt, *stmt.expr, stmt.body, later.body, false);
  }

  /// A barrier that only some threads reach has no other use, so any two conditions will do.
  bool may_share_barriers(const Stmt &first, const Stmt &second) {
    return meetings_.reach(first) == Reach::Block && meetings_.reach(second) == Reach::Block &&
           !are_nested(*first.expr, *second.expr) && spread_of(*second.expr) != Spread::Block &&
           may_diverge_(second);
  }

  Spread spread_of(const Expr &condition) {
    if (!spreads_)
      spreads_.emplace(functions_);
    return spreads_->of(condition);
  }

  void check_switch(const Stmt &stmt) {
    const Statements body = stmt.body;
    for (size_t i = 1; i < body.size(); ++i)
      if (body[i].kind == StmtKind::Case)
        compare(stmt, *stmt.expr, body.first(i), body.subspan(i), false);
  }

  void check_choices(const Stmt &stmt, const Expr &root) {
    for_each_expr(root, [&](const Expr &expr) {
      if (expr.kind == ExprKind::Conditional && meetings_.in(expr.operands[1]) &&
          meetings_.in(expr.operands[2]) &&
          are_entangled(expr.operands[0], list(evaluate(expr.operands[1])),
                        list(evaluate(expr.operands[2])), false))
        found_ = &stmt;
    });
  }

  void compare(const Stmt &stmt, const Expr &condition, Statements first, Statements second,
               bool pairs) {
    if (meetings_.in(first) && meetings_.in(second) &&
        are_entangled(condition, first, second, pairs) && may_diverge_(stmt))
      found_ = &stmt;
  }

  bool are_entangled(const Expr &condition, Statements first, Statements second, bool pairs) {
    const Spread spread = spread_of(condition);
    if (spread == Spread::Block)
      return false;
    const PathMeetings a = survey(first);
    const PathMeetings b = survey(second);
    if (a.has_barrier() && b.has_barrier() &&
        (!pairs || a.has_other_barrier || b.has_other_barrier || a.barriers != b.barriers))
      return true;
    const bool shares_mask = llvm::any_of(a.masks, [&](const Expr *mask) {
      return llvm::any_of(b.masks, [&](const Expr *other) { return same_expr(*mask, *other); });
    });
    const bool syncs_apart = a.warp_syncs > 0 && b.warp_syncs > 0 && !pairs;
    return spread == Spread::Lane &&
           (shares_mask || syncs_apart || (a.names_whole_warp && b.names_whole_warp));
  }

  [[nodiscard]] PathMeetings survey(Statements path) const {
    PathMeetings found;
    const auto note = [&](const Expr &expr, bool is_own) {
      found.has_other_barrier |= traits_of(expr).effect == Effect::Barrier;
      if (traits_of(expr).effect != Effect::Warp || expr.operands.empty())
        return;
      const Expr &mask = expr.operands[0];
      found.names_whole_warp |= static_cast<std::int32_t>(constant_value(mask).value_or(0)) == -1;
      if (is_own && mask.kind == ExprKind::Variable)
        found.masks.push_back(&mask);
    };
    for (const Stmt &stmt : path)
      if (is_barrier(stmt))
        ++found.barriers;
      else if (stmt.kind == StmtKind::Evaluate && stmt.expr->builtin == Builtin::SyncWarp)
        found.warp_syncs += constant_value(stmt.expr->operands[0]) ? 1 : 0;
      else
        for_each_expr_within(stmt, [&](const Expr &expr) {
          note(expr, true);
          if (expr.kind == ExprKind::Call && meetings_.in(*expr.function))
            for (const Function *callee : call_order({expr.function}))
              for_each_expr(callee->body, [&](const Expr &inner) { note(inner, false); });
        });
    return found;
  }

  const std::vector<Function *> functions_;
  const Meetings &meetings_;
  StmtTest is_trusted_, may_diverge_;
  std::optional<Spreads> spreads_;
  const Stmt *found_ = nullptr;
};

}  // namespace

const Stmt *find_split_meeting(Function &kernel, const Meetings &meetings, StmtTest is_trusted,
                               StmtTest may_diverge) {
  return SplitFinder(kernel, meetings, is_trusted, may_diverge).run();
}

}  // namespace cutocl::analysis
