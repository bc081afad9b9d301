#include "passes/common/warp/repair_lock_step.h"

#include "analysis/rehearsal/hazards.h"
#include "analysis/uniformity/uniformity.h"
#include "ir/build.h"
#include "ir/warp.h"

#include <algorithm>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

std::string verb(const Access &access) {
  return access.kind == AccessKind::Read    ? "reads"
         : access.kind == AccessKind::Write ? "writes"
                                            : "updates";
}

void warn(const Hazard &hazard, const Function &kernel, Diagnostics &diagnostics) {
  const Variable &variable = *hazard.second.address.object;
  diagnostics.report(
      {Severity::Warning,
       "lock-step",
       hazard.second.expr->location,
       "a thread " + verb(hazard.second) + " '" + variable.name + "' here, with no barrier since " +
           "another " + (hazard.first.kind == AccessKind::Write ? "wrote" : "read") +
           " the same element; a barrier was added",
       {{hazard.first.expr->location, "the other thread " + verb(hazard.first) + " it here"},
        {kernel.location, "in kernel '" + kernel.source_name + "'"},
        {{},
         "only threads that run in lock-step keep this order; put __syncthreads(), or "
         "__syncwarp() within one warp, between the two"}}});
}

/// The assignment to watched memory in `a = b = ...`.
Expr *watched_assignment(Expr &expr) {
  if (expr.kind != ExprKind::Assign)
    return nullptr;
  return is_watched(expr.operands[0]) ? &expr : watched_assignment(expr.operands[1]);
}

class Repairer {
public:
  Repairer(Module &module, const Cures &cures) : module_(module), cures_(cures) {}

  /// A barrier of the whole block could stop threads that wait for each other by other means.
  void repair(Block &block, bool may_widen);
  /// Makes block-wide barriers of those that ask for it, where all threads get there.
  void widen(const Uniformity &uniformity);

private:
  struct Added {
    Stmt *sync;
    bool is_beside_barrier;
  };

  Module &module_;
  const Cures &cures_;
  std::vector<Added> wide_;
};

void Repairer::repair(Block &block, bool may_widen) {
  if (std::ranges::none_of(block, [&](const Stmt &stmt) { return cures_.contains(&stmt); }))
    return;
  Block result;
  std::vector<size_t> wide;
  bool explained = false;
  for (Stmt &stmt : block) {
    const Cure cure = cures_.lookup(&stmt);
    const auto new_sync = [&] {
      Stmt sync = sync_present_lanes();
      if (!std::exchange(explained, true))
        sync.comments.leading = {"// Added: the CUDA code relies on lock-step for '" +
                                 cure.variable->name + "'."};
      return sync;
    };
    const auto add_sync = [&] {
      if (cure.whole_block && may_widen)
        wide.push_back(result.size());
      result.push_back(new_sync());
    };
    if (cure.before)
      add_sync();
    else if (cure.orders_writes)
      result.push_back(new_sync());
    if (cure.within && is_loop(stmt)) {
      stmt.body.push_back(new_sync());
    } else if (Expr *write = cure.within && stmt.expr ? watched_assignment(*stmt.expr) : nullptr) {
      Variable &value = new_local(module_, "value", write->operands[1].type);
      result.push_back(declare(value, std::exchange(write->operands[1], use(value))));
      std::swap(result.back().comments, stmt.comments);
      add_sync();
    }
    result.push_back(std::move(stmt));
  }
  block = std::move(result);
  for (const size_t position : wide)
    wide_.push_back({&block[position], std::ranges::any_of(block, is_barrier)});
}

void Repairer::widen(const Uniformity &uniformity) {
  for (const Added &added : wide_)
    if (added.is_beside_barrier || std::ranges::none_of(uniformity, [&](const auto &instance) {
          return instance.second.partial.contains(added.sync);
        }))
      added.sync->expr = block_barrier();
}

}  // namespace

void repair_lock_step(Module &module, Context &context) {
  const Meetings meetings = Meetings::indexed(module);
  Cures cures;
  for (Function *kernel : kernels(module))
    for (const Hazard &hazard : find_hazards(*kernel, meetings, cures))
      if (hazard.is_certain && !kernel->needs_scheduler)
        warn(hazard, *kernel, context.diagnostics);
  if (cures.empty())
    return;
  Repairer repairer(module, cures);
  std::vector<Function *> scheduled = kernels(module);
  std::erase_if(scheduled, [](const Function *kernel) { return !kernel->needs_scheduler; });
  scheduled = call_order(scheduled);
  for (Function *function : call_order(kernels(module)))
    rewrite_blocks(function->body, [&](Block &block) {
      repairer.repair(block, std::ranges::count(scheduled, function) == 0);
    });
  repairer.widen(analyze_uniformity(module, Meetings::indexed(module), kPortable));
}

}  // namespace cutocl::passes::warp
