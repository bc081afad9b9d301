#include "passes/common/faults/end_failed_threads.h"

#include "analysis/polling.h"
#include "analysis/syntax.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "passes/common/ptx/thread_state.h"
#include "passes/sequels.h"
#include "runtime/include/cutocl/fault.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {
namespace {

using namespace analysis;
using namespace ir;
using FunctionSet = llvm::DenseSet<const Function *>;

bool is_meeting(const Expr &expr) { return expr.effect >= Effect::Barrier; }

/// The functions that hold such an operation, and all that call them.
template <class Test> FunctionSet functions_reaching(const Module &module, const Test &test) {
  FunctionSet found;
  for (const Function *function : call_order(kernels(module)))
    if (any_expr(function->body,
                 [&](const Expr &expr) { return test(expr) || found.contains(expr.function); }))
      found.insert(function);
  return found;
}

class ThreadEnder {
public:
  ThreadEnder(Module &module, Variable &record)
      : module_(module), record_(record), polling_(call_order(kernels(module))) {
    for (const Function *function : call_order(kernels(module)))
      if (records_fault(*function))
        recorders_.insert(function);
    failing_ =
        functions_reaching(module, [&](const Expr &e) { return recorders_.contains(e.function); });
    failing_.insert(recorders_.begin(), recorders_.end());
    meeting_ = functions_reaching(module, is_meeting);
  }

  void run() {
    for (Function *kernel : kernels(module_))
      if (failing_.contains(kernel))
        watch(*kernel);
    for (Function *function : call_order(kernels(module_)))
      if (!recorders_.contains(function))
        add_returns(*function);
    ptx::share_state(module_, std::move(flags_), Space::Private);
  }

private:
  [[nodiscard]] bool may_fail(const Stmt &stmt) const {
    return any_expr_within(stmt, [&](const Expr &e) { return failing_.contains(e.function); });
  }

  /// Whether the kernel's statement may end only some of a block's threads.
  [[nodiscard]] bool may_part(const Stmt &stmt, const VariableSet &fixed) const {
    const auto varies = [&](const Expr &expr) {
      if (expr.kind == ExprKind::Variable)
        return !fixed.contains(expr.variable);
      if (expr.kind == ExprKind::WorkItem)
        return expr.work_item == WorkItem::ThreadIndex;
      if (expr.kind == ExprKind::Call)
        return !recorders_.contains(expr.function);
      return expr.effect != Effect::Pure || expr.kind == ExprKind::Deref ||
             expr.kind == ExprKind::Index;
    };
    return may_fail(stmt) && any_expr_within(stmt, varies);
  }

  void watch(Function &kernel) {
    VariableSet fixed(kernel.parameters.begin(), kernel.parameters.end());
    for (const Variable *changed : changed_in(kernel.body))
      fixed.erase(changed);
    const auto parting =
        llvm::find_if(kernel.body, [&](const Stmt &stmt) { return may_part(stmt, fixed); });
    watch(kernel, parting - kernel.body.begin());
  }

  /// Notes that the function must look for other threads' faults in its waits, and after the
  /// meetings from the statement `first` on. Kernels that cannot fail keep the helpers as they are.
  void watch(Function &function, std::ptrdiff_t first) {
    first_exposed_[&function] = first;
    for (const auto [position, stmt] : llvm::enumerate(function.body)) {
      const bool counts_meetings = std::cmp_greater_equal(position, first);
      for_each_in(stmt, [&](Expr &expr) {
        if ((counts_meetings && meeting_.contains(expr.function)) ||
            polling_.waits_in(expr.function))
          expr.function = &watching_copy(*expr.function);
      });
    }
  }

  template <class Visit> static void for_each_in(Stmt &stmt, const Visit &visit) {
    for_each_root(stmt, [&](Expr &root) { for_each_expr(root, visit); });
    for (Block *block : {&stmt.init, &stmt.body, &stmt.otherwise})
      for_each_expr(*block, visit);
  }

  Function &watching_copy(const Function &function) {
    if (Function *known = copies_.lookup(&function))
      return *known;
    Function &copy = clone(module_, function);
    copies_[&function] = &copy;
    watch(copy, 0);
    polling_.add(copy);
    return copy;
  }

  Variable &flag_of(Function &function) {
    Variable *&flag = flags_[&function];
    return *(flag = flag != nullptr ? flag : &new_flag(module_, "has_failed"));
  }

  Block leave(Function &function) {
    if (function.is_kernel)
      return list(ptx::return_early(function));
    return list(evaluate(assign(use(flag_of(function)), boolean(true))),
                ptx::return_early(function));
  }

  Stmt leave_after_any_fault(Function &function) {
    Expr error = address_of(member(use(record_), 0), Space::Global);
    return branch(
        builtin(Builtin::HasAnyFailed, scalar_type(TypeKind::Bool), list(std::move(error))),
        leave(function));
  }

  void add_returns(Function &function) {
    const auto may_stop = [&](const Expr &expr) {
      return recorders_.contains(expr.function) || flags_.contains(expr.function);
    };
    const auto sequel = [&](const Expr &expr) {
      if (expr.kind == ExprKind::Builtin)
        return list(leave_after_any_fault(function));
      if (recorders_.contains(expr.function))
        return leave(function);
      return list(branch(use(flag_of(function)), list(ptx::return_early(function))));
    };
    if (!first_exposed_.contains(&function))
      return add_sequels(module_, function.body, {may_stop, sequel});

    for_each_stmt(function.body, [&](Stmt &stmt) {
      if (polling_.may_wait(stmt))
        stmt.body.insert(stmt.body.begin(), leave_after_any_fault(function));
    });
    Block &body = function.body;
    const auto first = body.begin() + first_exposed_[&function];
    Block exposed(std::make_move_iterator(first), std::make_move_iterator(body.end()));
    body.erase(first, body.end());
    add_sequels(module_, body, {may_stop, sequel});
    add_sequels(module_, exposed,
                {[&](const Expr &expr) { return may_stop(expr) || is_meeting(expr); }, sequel});
    append(body, std::move(exposed));
  }

  Module &module_;
  Variable &record_;
  Polling polling_;
  FunctionSet recorders_, failing_, meeting_;
  llvm::DenseMap<const Function *, Function *> copies_;
  llvm::DenseMap<const Function *, std::ptrdiff_t> first_exposed_;
  ptx::StateVariables flags_;
};

}  // namespace

void end_failed_threads(Module &module, Context & /*context*/) {
  // Each file of a relocatable link has its own, but the runtime gives them all one buffer.
  const auto record = llvm::find_if(module.variables, [](const auto &variable) {
    return variable->symbol == CUTOCL_FAULT_SYMBOL;
  });
  if (record != module.variables.end())
    ThreadEnder(module, **record).run();
}

}  // namespace cutocl::passes
