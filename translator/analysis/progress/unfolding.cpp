#include "analysis/progress/unfolding.h"

#include "analysis/polling.h"

namespace cutocl::analysis {

using namespace ir;

namespace {

constexpr size_t kMostUnfoldedScopes = 200'000;

}  // namespace

const Expr *Scope::condition() const {
  const bool decides = is_loop() || is(StmtKind::If) || is(StmtKind::Switch);
  return decides && stmt->expr ? &*stmt->expr : nullptr;
}

Unfolding::Unfolding(const Function &kernel) { add_body(kernel, nullptr); }

Scope &Unfolding::open(const Stmt *stmt, const Function &function, const Scope *outer) {
  const auto place = static_cast<unsigned>(scopes_.size());
  Scope &scope = scopes_.emplace_back(
      Scope{.stmt = stmt, .function = &function, .outer = outer, .first = place});
  scope.body = stmt != nullptr ? outer->body : &scope;
  return scope;
}

const Scope &Unfolding::add_body(const Function &function, const Scope *caller) {
  Scope &body = open(nullptr, function, caller);
  add(function.body, body, false);
  body.last = scopes_.size() - 1;
  return body;
}

void Unfolding::add(const Block &block, Scope &outer, bool is_otherwise) {
  for (const Stmt &stmt : block) {
    add(stmt.init, outer, is_otherwise);
    Scope &scope = open(&stmt, *outer.function, &outer);
    scope.is_otherwise = is_otherwise;
    outer.inner.push_back(&scope);
    if (is_jump(stmt) || stmt.kind == StmtKind::Goto)
      add_jump(scope);
    for_each_root(stmt, [&](const Expr &root) {
      for_each_expr(root, [&](const Expr &expr) {
        if (expr.kind == ExprKind::Call && scopes_.size() < kMostUnfoldedScopes &&
            !records_fault(*expr.function)) {
          const Scope &body = add_body(*expr.function, &scope);
          callees_[{&expr, &scope}] = &body;
        }
      });
    });
    add(stmt.body, scope, false);
    add(stmt.otherwise, scope, true);
    scope.last = scopes_.size() - 1;
  }
}

void Unfolding::add_jump(const Scope &jump) {
  const bool breaks = jump.is(StmtKind::Break);
  const Scope *target = breaks || jump.is(StmtKind::Continue) ? jump.outer : jump.body;
  while (target != jump.body && !target->is_loop() && !(breaks && target->is(StmtKind::Switch)))
    target = target->outer;
  scopes_[target->first].jumps.push_back(&jump);
}

Nodes Unfolding::nodes_in(const Scope &scope, NodeTest test) const {
  Nodes found;
  for (const Scope &each : within(scope))
    if (each.stmt != nullptr)
      for_each_root(*each.stmt, [&](const Expr &root) {
        for_each_expr(root, [&](const Expr &expr) {
          if (test({&expr, &each}))
            found.push_back({&expr, &each});
        });
      });
  return found;
}

bool exclude_each_other(const Scope &a, const Scope &b) {
  if (a.holds(b) || b.holds(a))
    return false;
  const auto parted = [](const Scope *from, const Scope &other) {
    while (!from->outer->holds(other))
      from = from->outer;
    return from;
  };
  const Scope *ours = parted(&a, b);
  return ours->outer->is(StmtKind::Switch) || ours->is_otherwise != parted(&b, a)->is_otherwise;
}

}  // namespace cutocl::analysis
