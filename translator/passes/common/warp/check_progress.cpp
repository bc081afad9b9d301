#include "passes/common/warp/check_progress.h"

#include "analysis/goto_spans.h"
#include "analysis/progress/split_meetings.h"
#include "analysis/progress/waits.h"
#include "analysis/uniformity/uniformity.h"
#include "ir/builtins.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

struct Hindrance {
  const Function &function;
  Location location;
  const char *cause;
  bool is_certain;
};

void schedule(Function &kernel, const Hindrance &hindrance, const Context &context) {
  if (context.options.standalone)
    context.warning(hindrance.function, "needs-scheduler", hindrance.location,
                    std::string(hindrance.cause) + ", so on its own this OpenCL C " +
                        (hindrance.is_certain ? "runs" : "is sure to be right") +
                        " only on NVIDIA's devices",
                    "build the program with cutocl, whose runtime schedules such threads itself");
  else if (!kernel.needs_scheduler)
    kernel.comments.leading.push_back(
        "// " + std::string("Other devices than NVIDIA's run this under a scheduler, since ") +
        hindrance.cause + ".");
  kernel.needs_scheduler |= !context.options.standalone || hindrance.is_certain;
}

/// CUB and Thrust wait only for blocks that have started, and call each meeting in all its lanes.
/// CUB's barrier of the grid is the exception.
bool is_in_library(const Location &location) {
  if (!location.file || !location.file->is_system)
    return false;
  if (location.file->has_vetted_waits)
    return true;
  const llvm::StringRef path = location.file->path;
  return (path.contains("/cub/") || path.contains("/thrust/")) && !path.contains("/cub/grid/");
}

/// CUB meets at a barrier between its bulk copies and the loops that await them, and ours are over
/// by then.
bool awaits_bulk_copy(const Location &location) {
  const llvm::StringRef path = location.file->path;
  return location.file->has_vetted_waits || path.ends_with("transform.cuh") ||
         path.ends_with("/block_load_to_shared.cuh");
}

/// libcu++ makes the atomic operations that PTX lacks from loops that retry a compare-and-swap.
bool makes_atomic_operation(const Location &location) {
  const llvm::StringRef path = location.file ? llvm::StringRef(location.file->path) : "";
  return path.contains("cuda/std/__atomic/functions/") ||
         path.ends_with("cuda/std/__atomic/types/small.h");
}

bool is_counted_barrier(const Expr &expr) {
  return expr.builtin == Builtin::NamedArrive || expr.builtin == Builtin::NamedCount ||
         (expr.builtin == Builtin::NamedBarrier && constant_value(expr.operands[1]) != 0);
}

bool nests_case(const Stmt &stmt) { return stmt.kind != StmtKind::Case && holds_case(stmt); }

/// Where a jump leads into a nested statement, past a meeting.
std::optional<Location> find_wild_jump(const Function &function, const Meetings &meetings) {
  std::optional<Location> found;
  for (const Statements span : goto_spans(function.body))
    if (meetings.in(span))
      found = span.front().location;
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    if (stmt.kind == StmtKind::Switch && meetings.in(stmt) && llvm::any_of(stmt.body, nests_case))
      found = stmt.location;
  });
  return found;
}

/// NVIDIA's own barrier hangs if a warp's lanes reach it apart. In CUDA that of a group does not.
void let_lanes_arrive_apart(Function &kernel) {
  for (Function *function : call_order({&kernel}))
    for_each_expr(function->body, [&](Expr &expr) {
      if (expr.builtin == Builtin::Barrier)
        expr = barrier_for_lanes_apart();
    });
}

}  // namespace

void check_waits(Module &module, Context &context) {
  for (Function *kernel : kernels(module)) {
    llvm::DenseSet<const Stmt *> named;
    for (const auto &[function, loop, is_in_block, is_for_blocks] : find_waits(*kernel)) {
      const Location &place = loop->location;
      if ((is_in_library(place) && (!is_in_block || awaits_bulk_copy(place))) ||
          makes_atomic_operation(place))
        continue;
      kernel->waits_for_blocks |= is_for_blocks;
      if (named.insert(loop).second)
        schedule(*kernel,
                 {*function, loop->location, "a loop waits for another thread", is_in_block},
                 context);
    }
    for (const Function *function : call_order({kernel}))
      for_each_expr(function->body, [&](const Expr &expr) {
        if (is_counted_barrier(expr))
          schedule(*kernel, {*function, expr.location, "a barrier counts its threads", true},
                   context);
        if (expr.builtin == Builtin::SyncGrid) {
          schedule(*kernel, {*function, expr.location, "all blocks of the grid meet", true},
                   context);
          kernel->waits_for_blocks = true;
        }
      });
  }
}

void check_meetings(Module &module, Context &context) {
  const Meetings meetings = Meetings::indexed(module);
  for (Function *kernel : kernels(module))
    for (const Function *function : call_order({kernel}))
      if (function->has_stack && meetings.in(*function))
        schedule(*kernel,
                 {*function, function->location, "threads meet within a recursive function", true},
                 context);
      else if (const auto jump =
                   meetings.in(*function) ? find_wild_jump(*function, meetings) : std::nullopt)
        schedule(*kernel, {*function, *jump, "a jump passes a place where threads meet", true},
                 context);

  std::optional<Uniformity> uniformity;
  const auto is_trusted = [](const Stmt &stmt) { return is_in_library(stmt.location); };
  const auto may_diverge = [&](const Stmt &stmt) {
    if (!uniformity)
      without_scheduled_kernels(
          module, [&] { uniformity = analyze_uniformity(module, meetings, kPortable); });
    return llvm::any_of(*uniformity, [&](const auto &instance) {
      return instance.second.divergent.contains(&stmt);
    });
  };
  std::vector<Function *> parted;
  for (Function *kernel : kernels(module))
    if (const Stmt *branch = kernel->needs_scheduler
                                 ? nullptr
                                 : find_split_meeting(*kernel, meetings, is_trusted, may_diverge)) {
      schedule(*kernel, {*kernel, branch->location, "threads meet from different paths", false},
               context);
      parted.push_back(kernel);
    }
  for (Function *kernel : parted)
    let_lanes_arrive_apart(*kernel);
}

}  // namespace cutocl::passes::warp
