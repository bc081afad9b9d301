#include "passes/common/warp/watch_barriers.h"

#include "analysis/meetings.h"
#include "ir/build.h"
#include "ir/builtins.h"

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

void watch_barriers(Module &module, Context &context) {
  if (!context.options.line_directives)
    return;
  constexpr unsigned kMostThreads = 1024;
  // One count for each thread, after the highest of them. Oclgrind starts local memory at zero.
  Variable &counts =
      module.add(Variable{.name = "barrier_counts",
                          .type = array_of(scalar_type(TypeKind::UInt), kMostThreads + 1),
                          .storage = Storage::Shared,
                          .space = Space::Local});
  const auto call = [&](Builtin which, std::vector<Expr> arguments, const Stmt &barrier) {
    arguments.insert(arguments.begin(), decay(use(counts), Space::Local));
    Stmt stmt = evaluate(builtin(which, scalar_type(TypeKind::Void), std::move(arguments)));
    stmt.location = barrier.location;
    return stmt;
  };
  for (Function *function : call_order(kernels(module)))
    rewrite_blocks(function->body, [&](Block &block) {
      Block watched;
      for (Stmt &stmt : block) {
        // The second barrier keeps the counts still while they are compared.
        if (is_barrier(stmt) && stmt.location.file)
          append(watched,
                 list(call(Builtin::CountBarrier, {}, stmt), stmt,
                      call(Builtin::CompareBarriers, list(integer(kDivergenceOffset)), stmt)));
        watched.push_back(std::move(stmt));
      }
      block = std::move(watched);
    });
}

}  // namespace cutocl::passes::warp
