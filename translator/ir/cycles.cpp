// Kosaraju's algorithm, of which `call_order` is the first half.
#include "ir/cycles.h"

#include "ir/walk.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace cutocl::ir {

std::vector<Cycle> call_cycles(const std::vector<Function *> &roots) {
  const std::vector<Function *> order = call_order(roots);
  llvm::DenseMap<const Function *, std::vector<Function *>> callers;
  for (Function *function : order)
    for_each_expr(function->body, [&](const Expr &expr) {
      if (expr.kind == ExprKind::Call)
        callers[expr.function].push_back(function);
    });
  std::vector<Cycle> cycles;
  llvm::DenseSet<const Function *> placed;
  for (Function *first : llvm::reverse(order)) {
    if (!placed.insert(first).second)
      continue;
    Cycle cycle = {first};
    for (size_t next = 0; next < cycle.size(); ++next)
      for (Function *caller : callers[cycle[next]])
        if (placed.insert(caller).second)
          cycle.push_back(caller);
    if (cycle.size() > 1 || llvm::is_contained(callers[first], first))
      cycles.push_back(std::move(cycle));
  }
  std::ranges::reverse(cycles);
  return cycles;
}

}  // namespace cutocl::ir
