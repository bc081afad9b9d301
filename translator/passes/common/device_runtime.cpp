#include "passes/common/device_runtime.h"

#include "ir/rewriting.h"
#include "ir/walk.h"
#include "passes/common/ptx/thread_state.h"
#include "runtime/include/cutocl/launch_queue.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {
namespace {

using namespace ir;

Variable *variable_with_symbol(const Module &module, std::string_view symbol) {
  const auto found =
      llvm::find_if(module.variables, [&](const auto &each) { return each->symbol == symbol; });
  return found != module.variables.end() ? found->get() : nullptr;
}

bool mentions_variable(const Function &function, const Variable &variable) {
  return any_expr(function.body, [&](const Expr &expr) { return expr.variable == &variable; });
}

void privatise_last_error(Module &module, Variable &shared) {
  shared.symbol.clear();  // so that the description leaves it out
  ptx::StateVariables own;
  for (Function *function : call_order(kernels(module))) {
    if (!mentions_variable(*function, shared))
      continue;
    Variable *error = own[function] = &new_local(module, "last_error", shared.type);
    for_each_expr(function->body, [&](Expr &expr) {
      if (expr.variable == &shared)
        expr.variable = error;
    });
  }
  ptx::share_state(module, std::move(own));
}

void warn_of_queue(const Module &module, const Variable &queue, const Context &context) {
  for (Function *kernel : kernels(module))
    if (llvm::any_of(call_order({kernel}),
                     [&](const Function *each) { return mentions_variable(*each, queue); }))
      context.warning(*kernel, "needs-launch-queue", kernel->location,
                      "'" + kernel->source_name +
                          "' uses the device runtime, so its host must pass the queue of "
                          "cutocl/launch_queue.h and run the launches in it",
                      "build the program with cutocl, whose runtime does that");
}

}  // namespace

void adapt_device_runtime(Module &module, Context &context) {
  if (Variable *error = variable_with_symbol(module, CUTOCL_LAST_ERROR_SYMBOL))
    privatise_last_error(module, *error);
  const Variable *queue = variable_with_symbol(module, CUTOCL_LAUNCH_QUEUE_SYMBOL);
  if (queue != nullptr && context.options.standalone)
    warn_of_queue(module, *queue, context);
}

}  // namespace cutocl::passes
