#include "passes/common/recursion/remove_recursion.h"

#include "ir/walk.h"
#include "passes/common/recursion/calls.h"
#include "passes/common/recursion/forwarders.h"
#include "passes/common/recursion/machine.h"
#include "passes/common/recursion/tail_calls.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace cutocl::passes {
namespace {

using namespace ir;
using namespace recursion;

/// The functions of the cycle that others call.
llvm::SetVector<Function *> entries_of(const Cycle &cycle, const Module &module) {
  llvm::SetVector<Function *> entries;
  for (const Function *function : call_order(kernels(module)))
    if (!llvm::is_contained(cycle, function))
      for_each_expr(function->body, [&](const Expr &expr) {
        if (llvm::is_contained(cycle, expr.function))
          entries.insert(expr.function);
      });
  return entries;
}

void break_cycle(Module &module, const Cycle &cycle, analysis::Escapes &escapes) {
  bool has_changed = false;
  for (Function *function : cycle) {
    isolate_calls(module, *function, cycle, escapes);
    // A caller must outlast a call that may use its variables.
    if (escapes.in(*function, cycle).kept.empty()) {
      mark_tail_calls(*function, cycle);
      has_changed |= loop_tail_calls(module, *function);
    }
  }
  if (has_changed || inline_forwarder(module, cycle)) {
    // Those that have left the cycle must lose their marks.
    for (Function *function : cycle)
      isolate_calls(module, *function, cycle, escapes);
    for (const Cycle &rest : call_cycles(cycle))
      break_cycle(module, rest, escapes);
    return;
  }
  std::vector<std::pair<Function *, Function>> machines;
  for (Function *entry : entries_of(cycle, module))
    machines.emplace_back(entry, make_machine(module, *entry, cycle, escapes));
  for (auto &[entry, machine] : machines)
    *entry = std::move(machine);
}

}  // namespace

void remove_recursion(Module &module, Context & /*context*/) {
  analysis::Escapes escapes;
  for (const Cycle &cycle : call_cycles(kernels(module)))
    break_cycle(module, cycle, escapes);
}

}  // namespace cutocl::passes
