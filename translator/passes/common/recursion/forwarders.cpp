#include "passes/common/recursion/forwarders.h"

#include "ir/build.h"
#include "ir/rewriting.h"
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

/// Declares the parameters, but for those that can be the caller's own variables: a parameter that
/// is only handed on then needs no place in a frame.
Block bind_parameters(Function &copy, Expr &call, const VariableSet &changed_by_caller) {
  const VariableSet changed = changed_in(copy.body);
  Block declarations;
  for (size_t i = 0; i < copy.parameters.size(); ++i) {
    Variable *parameter = copy.parameters[i], *given = call.operands[i].variable;
    if (given == nullptr || given->storage != Storage::Private || given->type->is_volatile ||
        changed_by_caller.contains(given) || changed.contains(parameter))
      declarations.push_back(declare(*parameter, std::move(call.operands[i])));
    else
      for_each_expr(copy.body, [&](Expr &expr) {
        if (expr.variable == parameter)
          expr = use(*given);
      });
  }
  return declarations;
}

Block inlined(Module &module, Stmt &site, const VariableSet &changed_by_caller) {
  Function &copy = clone_apart(module, *site.expr->function);
  Block body = bind_parameters(copy, *site.expr, changed_by_caller);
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
  for (Function *caller : cycle) {
    const VariableSet changed = changed_in(caller->body);
    replace_statements(caller->body, [&](Stmt &stmt) -> std::optional<Block> {
      if (call_in(stmt, {*found}) != nullptr)
        return inlined(module, stmt, changed);
      return std::nullopt;
    });
  }
  return true;
}

}  // namespace cutocl::passes::recursion
