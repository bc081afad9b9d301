#include "passes/finish/refresh_volatiles.h"

#include "analysis/syntax.h"
#include "ir/build.h"
#include "ir/builtins.h"

#include <utility>

namespace cutocl::passes {
namespace {

using namespace ir;

bool is_volatile_in_global(const Expr &expr) {
  return is_lvalue(expr) && expr.type->is_volatile && analysis::space_of(expr) == Space::Global;
}

/// A compiler may make a load of an atomic operation that changes nothing.
bool is_atomic_load(const Expr &expr) {
  const BuiltinTraits &traits = traits_of(expr);
  return traits.family == Family::Atomic && traits.operation != Operation::Exchange &&
         expr.operands[0].type->space == Space::Global && constant_value(expr.operands.back()) == 0;
}

/// What a statement's own expressions do to memory that other blocks watch.
struct WatchedAccesses {
  bool loads = false;
  bool stores = false;

  explicit WatchedAccesses(const Stmt &stmt) {
    for_each_root(stmt, [&](const Expr &root) { add(root, true); });
    for_each_stmt(stmt.init, [&](const Stmt &first) { loads |= WatchedAccesses(first).loads; });
  }

  void add(const Expr &expr, bool is_read) {
    loads |= (is_read && is_volatile_in_global(expr)) || is_atomic_load(expr);
    stores |= modifies_operand(expr) && is_volatile_in_global(expr.operands[0]);
    bool only_names_first = is_part(expr) || expr.kind == ExprKind::AddressOf ||
                            expr.kind == ExprKind::Decay ||
                            (expr.kind == ExprKind::Assign && expr.op == Op::None);
    for (const Expr &operand : expr.operands)
      add(operand, !std::exchange(only_names_first, false));
  }
};

Stmt refresh_statement() {
  return evaluate(builtin(Builtin::Refresh, scalar_type(TypeKind::Void), {}));
}

void add_refreshed(Stmt stmt, Block &block, Module &module) {
  const WatchedAccesses accesses(stmt);
  if (accesses.loads &&
      (block.empty() || !block.back().expr || block.back().expr->builtin != Builtin::Refresh)) {
    block.push_back(refresh_statement());
    block.back().comments.leading = std::exchange(stmt.comments.leading, {});
    block.back().comments.blank_line_before = std::exchange(stmt.comments.blank_line_before, false);
  }
  if (analysis::is_loop(stmt) && (accesses.loads || accesses.stores))
    stmt.body.insert(stmt.body.begin(), refresh_statement());
  if (accesses.stores && stmt.kind == StmtKind::Return) {
    Variable &result = new_local(module, "result", stmt.expr->type);
    block.push_back(declare(result, std::exchange(*stmt.expr, use(result))));
    block.push_back(refresh_statement());
    block.push_back(std::move(stmt));
    return;
  }
  block.push_back(std::move(stmt));
  if (accesses.stores)
    block.push_back(refresh_statement());
}

}  // namespace

void refresh_volatiles(Module &module, Context & /*context*/) {
  for (Function *function : call_order(kernels(module)))
    rewrite_blocks(function->body, [&](Block &block) {
      for (Stmt &stmt : std::exchange(block, {}))
        add_refreshed(std::move(stmt), block, module);
    });
}

}  // namespace cutocl::passes
