#include "passes/common/recursion/forwarders.h"

#include "ir/build.h"
#include "ir/walk.h"
#include "passes/common/recursion/calls.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::recursion {
namespace {

using namespace ir;

/// In statements, over all the copies.
constexpr size_t kMostInlined = 200;

bool is_worth_inlining(const Function &function, const Cycle &cycle) {
  size_t statements = 0, calls = 0;
  bool forwards = true;
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    ++statements;
    if (const Expr *call = call_in(stmt, cycle))
      forwards &= stmt.kind == StmtKind::Return && call->function != &function;
  });
  for (const Function *caller : cycle)
    for_each_expr(caller->body, [&](const Expr &expr) { calls += expr.function == &function; });
  return forwards && statements * calls <= kMostInlined;
}

Block inlined(Module &module, Stmt &site) {
  Function &copy = clone_apart(module, *site.expr->function);
  Block body;
  for (const auto &[parameter, argument] : llvm::zip_equal(copy.parameters, site.expr->operands))
    body.push_back(declare(*parameter, std::move(argument)));
  Block steps;
  const std::string after = unique_label(module, "after_" + copy.name);
  if (site.kind == StmtKind::Declare) {
    make_assignable(*site.variable);
    steps.push_back(declare(*site.variable));
  }
  if (site.kind != StmtKind::Return)
    replace_statements(copy.body, [&](Stmt &stmt) -> std::optional<Block> {
      if (stmt.kind != StmtKind::Return)
        return std::nullopt;
      if (!stmt.expr)
        return list(jump_to(after));
      return list(evaluate(site.variable != nullptr
                               ? assign(use(*site.variable), std::move(*stmt.expr))
                               : std::move(*stmt.expr)),
                  jump_to(after));
    });
  if (copy.body.back().text == after)
    copy.body.pop_back();
  append(body, std::move(copy.body));
  steps.push_back(statement(StmtKind::Block, {}, std::move(body)));
  steps.back().comments.trailing = "// " + copy.name;
  if (site.kind != StmtKind::Return)
    steps.push_back(label(after));
  return steps;
}

}  // namespace

bool inline_forwarder(Module &module, const Cycle &cycle) {
  const auto found =
      llvm::find_if(cycle, [&](const Function *each) { return is_worth_inlining(*each, cycle); });
  if (found == cycle.end())
    return false;
  for (Function *caller : cycle)
    replace_statements(caller->body, [&](Stmt &stmt) -> std::optional<Block> {
      if (call_in(stmt, {*found}) != nullptr)
        return inlined(module, stmt);
      return std::nullopt;
    });
  return true;
}

}  // namespace cutocl::passes::recursion
