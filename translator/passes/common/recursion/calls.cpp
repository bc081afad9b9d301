#include "passes/common/recursion/calls.h"

#include "analysis/syntax.h"
#include "ir/build.h"
#include "passes/common/ptx/thread_state.h"
#include "passes/sequels.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::recursion {
namespace {

using namespace ir;

Stmt return_of(Expr value) { return statement(StmtKind::Return, std::move(value)); }

/// Gives each alternative that holds a call a return of its own, so that it may be a tail call.
template <class Test> Block opened_return(Expr value, const Test &is_call) {
  if (is_void(value.type))
    return list(evaluate(std::move(value)), statement(StmtKind::Return));
  const bool is_choice = analysis::is_short_circuit(value);
  if ((!is_choice && value.op != Op::Comma) ||
      llvm::none_of(llvm::drop_begin(value.operands),
                    [&](const Expr &operand) { return any_expr(operand, is_call); }))
    return list(return_of(std::move(value)));
  Expr &first = value.operands.front();
  Expr &last = value.operands.back();
  Block steps;
  if (!is_choice) {
    steps.push_back(evaluate(std::move(first)));
  } else if (value.kind == ExprKind::Conditional) {
    steps.push_back(branch(std::move(first), opened_return(std::move(value.operands[1]), is_call)));
  } else {
    const bool decides = value.op == Op::Or;
    steps.push_back(branch(decides ? std::move(first) : opposite(truth(std::move(first))),
                           list(return_of(boolean(decides)))));
    last = truth(std::move(last));
  }
  append(steps, opened_return(std::move(last), is_call));
  return steps;
}

bool may_run_off(const Block &block) {
  const auto last = llvm::find_if(llvm::reverse(block),
                                  [](const Stmt &stmt) { return stmt.kind != StmtKind::Comment; });
  if (last == block.rend())
    return true;
  if (last->kind == StmtKind::If || last->kind == StmtKind::Block)
    return may_run_off(last->body) || (last->kind == StmtKind::If && may_run_off(last->otherwise));
  if (last->kind == StmtKind::For && !last->expr)
    return llvm::any_of(analysis::jumps_out_of(last->body),
                        [](const Stmt *jump) { return jump->kind == StmtKind::Break; });
  return last->kind != StmtKind::Return && last->kind != StmtKind::Goto;
}

bool may_change_variables(const Expr &argument) {
  return any_expr(argument, [](const Expr &expr) {
    return modifies_operand(expr) ||
           ((expr.kind == ExprKind::Call || expr.kind == ExprKind::Builtin) &&
            llvm::any_of(expr.operands, [](const Expr &each) { return is_pointer(each.type); }));
  });
}

/// An argument could read such a parameter through a pointer while it is being replaced, and a
/// callee could use it. So the code gets a copy, which is a local like any other.
void copy_exposed_parameters(Module &module, Function &function, const analysis::Escape &escape) {
  VariableSet exposed = escape.kept;
  for (const auto &[pointer, objects] : escape.held)
    exposed.insert(objects.begin(), objects.end());
  for (Variable *&parameter : function.parameters)
    if (exposed.contains(parameter)) {
      Variable &copy = *std::exchange(parameter, &module.add(*parameter));
      parameter->name = "given_" + copy.name;
      function.body.insert(function.body.begin(), declare(copy, use(*parameter)));
    }
}

Block with_arguments_ahead(Module &module, Stmt stmt) {
  Expr &call = *stmt.expr;
  const auto ahead =
      llvm::make_range(call.operands.begin(),
                       llvm::find_if(llvm::reverse(call.operands), may_change_variables).base());
  Block steps;
  for (const auto &[argument, parameter] : llvm::zip(ahead, call.function->parameters))
    if (!constant_value(argument) && argument.kind != ExprKind::Variable) {
      Variable &value = new_local(module, "next_" + parameter->name, argument.type);
      steps.push_back(declare(value, std::exchange(argument, use(value))));
    }
  stmt.comments = {};
  steps.push_back(std::move(stmt));
  return steps;
}

/// Where control goes on to nothing but a return.
struct Ending {
  bool at_end = false, at_break = false;
};

void mark_tails(Block &block, const Function &function, const Cycle &cycle, Ending ending) {
  bool is_last = ending.at_end;
  for (size_t at = block.size(); at-- > 0;) {
    Stmt &stmt = block[at];
    const bool is_loop = analysis::is_loop(stmt);
    const Ending inner = {is_last && !is_loop,
                          is_loop || stmt.kind == StmtKind::Switch ? is_last : ending.at_break};
    mark_tails(stmt.body, function, cycle, inner);
    mark_tails(stmt.otherwise, function, cycle, inner);
    const Expr *call = call_in(stmt, cycle);
    const Stmt *next = at + 1 < block.size() ? &block[at + 1] : nullptr;
    const bool is_returned =
        next != nullptr && next->kind == StmtKind::Return &&
        (next->expr ? stmt.variable != nullptr && next->expr->variable == stmt.variable : true);
    if (call != nullptr && (is_last || is_returned) && same_type(call->type, function.result)) {
      stmt.kind = StmtKind::Return;
      stmt.variable = nullptr;
      if (is_returned)
        block[at + 1] = {.comments = next->comments};
    }
    if (stmt.kind != StmtKind::Comment && stmt.kind != StmtKind::Case &&
        stmt.kind != StmtKind::Label)
      is_last = (stmt.kind == StmtKind::Return && !stmt.expr) ||
                (stmt.kind == StmtKind::Break && ending.at_break);
  }
}

}  // namespace

const Expr *call_in(const Stmt &stmt, const Cycle &cycle) {
  return stmt.expr && llvm::is_contained(cycle, stmt.expr->function) ? &*stmt.expr : nullptr;
}

void isolate_calls(Module &module, Function &function, const Cycle &cycle,
                   analysis::Escapes &escapes) {
  const auto is_call = [&](const Expr &expr) { return llvm::is_contained(cycle, expr.function); };
  Block &body = function.body;
  if (may_run_off(body))
    body.push_back(ptx::return_early(function));
  replace_statements(body, [&](Stmt &stmt) -> std::optional<Block> {
    if (stmt.kind == StmtKind::Return && stmt.expr && any_expr(*stmt.expr, is_call))
      return opened_return(std::move(*stmt.expr), is_call);
    return std::nullopt;
  });
  const VariableSet changed = changed_in(body);
  const auto may_differ = [&](const Expr &expr) {
    const Variable *root = root_variable(expr);
    return is_lvalue(expr) &&
           (root == nullptr || changed.contains(root) || root->storage != Storage::Private);
  };
  add_sequels(module, body,
              {is_call, [](const Expr &) { return Block(); },
               [&](const Expr &e) { return has_side_effects(e) || any_expr(e, may_differ); }});
  replace_statements(body, [&](Stmt &stmt) -> std::optional<Block> {
    if (call_in(stmt, cycle) != nullptr)
      return with_arguments_ahead(module, stmt);
    return std::nullopt;
  });
  copy_exposed_parameters(module, function, escapes.in(function, cycle));
}

void mark_tail_calls(Function &function, const Cycle &cycle) {
  mark_tails(function.body, function, cycle, {});
}

void make_assignable(Variable &variable) { variable.type = assignable(variable.type); }

Block pass_arguments(Module &module, const std::vector<Variable *> &parameters,
                     std::vector<Expr> arguments) {
  Block steps, delayed;
  for (size_t i = 0; i < parameters.size(); ++i) {
    Variable &parameter = *parameters[i];
    if (arguments[i].variable == &parameter)
      continue;
    make_assignable(parameter);
    const auto may_read_it = [&](const Expr &argument) {
      return any_expr(argument, [&](const Expr &expr) { return expr.variable == &parameter; });
    };
    if (llvm::none_of(llvm::drop_begin(arguments, i + 1), may_read_it)) {
      steps.push_back(evaluate(assign(use(parameter), std::move(arguments[i]))));
      continue;
    }
    Variable &next = new_local(module, "next_" + parameter.name, parameter.type);
    steps.push_back(declare(next, std::move(arguments[i])));
    delayed.push_back(evaluate(assign(use(parameter), use(next))));
  }
  append(steps, std::move(delayed));
  return steps;
}

Function &clone_apart(Module &module, const Function &function) {
  Function &copy = clone(module, function);
  const std::string suffix = unique_label(module, "");
  for_each_stmt(copy.body, [&](Stmt &stmt) {
    if (stmt.kind == StmtKind::Label || stmt.kind == StmtKind::Goto)
      stmt.text += suffix;
  });
  return copy;
}

}  // namespace cutocl::passes::recursion
