#include "passes/common/ptx/thread_state.h"

#include "ir/build.h"
#include "ir/walk.h"
#include "passes/pass_along.h"

#include <unordered_set>

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

/// The call after which the statement does nothing that another thread could see, or null.
const Expr *closing_call(const Stmt &stmt) {
  const bool is_simple = stmt.kind == StmtKind::Evaluate || stmt.kind == StmtKind::Declare ||
                         stmt.kind == StmtKind::Return;
  const Expr *expr = is_simple && stmt.expr ? &*stmt.expr : nullptr;
  while (expr != nullptr && expr->kind != ExprKind::Call) {
    const Variable *target =
        expr->kind == ExprKind::Assign ? root_variable(expr->operands[0]) : nullptr;
    const bool is_unseen = target != nullptr && target->storage == Storage::Private;
    expr = is_unseen || expr->kind == ExprKind::Cast ? &expr->operands.back() : nullptr;
  }
  return expr;
}

void test_after_calls(Block &block, const StateVariables &flags, const Stmt &test) {
  Block result;
  for (Stmt &stmt : block) {
    test_after_calls(stmt.body, flags, test);
    test_after_calls(stmt.otherwise, flags, test);
    const Expr *call = stmt.kind != StmtKind::Return ? closing_call(stmt) : nullptr;
    const bool may_exit = call != nullptr && flags.contains(call->function);
    result.push_back(std::move(stmt));
    if (may_exit)
      result.push_back(test);
  }
  block = std::move(result);
}

/// The function's own variable, which it gets if one that it calls has one. Else null.
Variable *state_in(Module &module, Function &function, StateVariables &variables) {
  const auto shares = [&](const Expr &expr) { return variables.contains(expr.function); };
  if (!variables.contains(&function) && any_expr(function.body, shares))
    variables.emplace(&function, &module.add(*variables.begin()->second));
  const auto own = variables.find(&function);
  return own != variables.end() ? own->second : nullptr;
}

}  // namespace

void declare_cleared(Function &function, Variable &variable) {
  function.body.insert(function.body.begin(), declare(variable, zero(variable.type)));
}

void share_state(Module &module, StateVariables variables, Space space) {
  if (variables.empty())
    return;
  const Variable &model = *variables.begin()->second;
  Variable &pointer =
      module.add(Variable{.name = model.name, .type = pointer_to(model.type, space)});
  for (const auto &[function, state] : variables) {
    const Expr place = function->is_kernel ? use(*state) : deref(use(pointer));
    for_each_expr(function->body, [&](Expr &expr) {
      if (expr.variable == state)
        expr = place;
      else if (expr.kind == ExprKind::AddressOf && same_expr(expr.operands[0], place))
        expr = address_of(place, space);
    });
  }
  pass_along(module, kernels(module), {&pointer});
  for (Function *kernel : kernels(module)) {
    Variable *&state = variables[kernel];
    for_each_expr(kernel->body, [&](Expr &expr) {
      if (expr.variable != &pointer)
        return;
      state = state != nullptr ? state : &module.add(model);
      expr = address_of(use(*state), space);
    });
    if (state != nullptr)
      declare_cleared(*kernel, *state);
  }
}

Stmt return_early(const Function &function) {
  return statement(StmtKind::Return,
                   is_void(function.result) ? std::nullopt : std::optional(zero(function.result)));
}

bool can_unwind_from(const Module &module, const Function &function) {
  std::unordered_set<const Function *> exiting = {&function};
  for (const Function *caller : call_order(kernels(module))) {
    std::unordered_set<const Expr *> closing;
    for_each_stmt(caller->body, [&](const Stmt &stmt) { closing.insert(closing_call(stmt)); });
    for_each_stmt(caller->body, [&](const Stmt &stmt) {
      for (const Stmt &part : stmt.init)
        closing.erase(closing_call(part));
    });
    const auto exits = [&](const Expr &expr) { return exiting.contains(expr.function); };
    if (any_expr(caller->body, [&](const Expr &e) { return exits(e) && !closing.contains(&e); }))
      return false;
    if (any_expr(caller->body, exits))
      exiting.insert(caller);
  }
  return true;
}

void unwind_exits(Module &module, StateVariables flags) {
  for (Function *function : call_order(kernels(module)))
    if (Variable *flag = state_in(module, *function, flags))
      test_after_calls(function->body, flags, branch(use(*flag), list(return_early(*function))));
  share_state(module, std::move(flags));
}

}  // namespace cutocl::passes::ptx
