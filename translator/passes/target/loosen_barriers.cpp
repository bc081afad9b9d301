#include "passes/target/loosen_barriers.h"

#include "analysis/meetings.h"
#include "analysis/progress/spread.h"
#include "ir/build.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {

using namespace ir;

void loosen_barriers(Module &module, Context & /*context*/, const Target & /*target*/) {
  const std::vector<Function *> functions = call_order(kernels(module));
  std::optional<analysis::Spreads> spreads;
  const auto parts_lanes_at_barrier = [&](const Stmt &stmt) {
    if (stmt.kind != StmtKind::If || llvm::none_of(stmt.body, analysis::is_barrier) ||
        llvm::none_of(stmt.otherwise, analysis::is_barrier))
      return false;
    if (!spreads)
      spreads.emplace(functions);
    return spreads->of(*stmt.expr) == analysis::Spread::Lane;
  };
  for (Function *function : functions)
    for_each_stmt(function->body, [&](Stmt &branch) {
      if (!parts_lanes_at_barrier(branch))
        return;
      for (Stmt &stmt : llvm::concat<Stmt>(branch.body, branch.otherwise))
        if (analysis::is_barrier(stmt))
          stmt.expr = analysis::barrier_for_lanes_apart();
    });
}

}  // namespace cutocl::passes
