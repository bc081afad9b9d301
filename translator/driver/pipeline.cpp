#include "driver/pipeline.h"

#include "passes/common/approximate_divisions.h"
#include "passes/common/clamp_shifts.h"
#include "passes/common/faults/end_failed_threads.h"
#include "passes/common/fold_branches.h"
#include "passes/common/narrow_doubles.h"
#include "passes/common/printf/log_printf.h"
#include "passes/common/printf/rewrite_printf.h"
#include "passes/common/ptx/lower_ptx.h"
#include "passes/common/saturate_conversions.h"
#include "passes/common/spaces/infer_address_spaces.h"
#include "passes/common/spaces/place_variables.h"
#include "passes/common/warp/check_depth.h"
#include "passes/common/warp/check_progress.h"
#include "passes/common/warp/fuse_reductions.h"
#include "passes/common/warp/gotos.h"
#include "passes/common/warp/repair_lock_step.h"
#include "passes/common/warp/watch_barriers.h"
#include "passes/finish/hoist_variables.h"
#include "passes/finish/kernel_arguments.h"
#include "passes/finish/refresh_volatiles.h"
#include "passes/finish/tidy.h"
#include "passes/finish/trim_signatures.h"
#include "passes/target/allow_inlining.h"
#include "passes/target/choose_fences.h"
#include "passes/target/converge/converge.h"
#include "passes/target/pocl/keep_loaded_values.h"
#include "passes/target/pocl/keep_threads_apart.h"
#include "passes/target/pocl/open_branches.h"
#include "passes/target/support.h"
#include "passes/verify.h"

#include <algorithm>
#include <initializer_list>

namespace cutocl::passes {
namespace {

struct Pass {
  const char *name;
  void (*run)(ir::Module &, Context &);
  Stage reaches = Stage::Lowered;
};

// clang-format off
const std::initializer_list<Pass> kPasses = {
    {"fold_branches", fold_branches},

    // Give each operation NVIDIA's meaning.
    {"lower_ptx", lower_ptx},
    {"log_printf", log_printf},
    {"saturate_conversions", saturate_conversions},
    {"clamp_shifts", clamp_shifts},
    {"approximate_divisions", approximate_divisions},
    {"narrow_doubles", narrow_doubles},

    // Decide where everything lives.
    {"place_variables", place_variables},
    {"infer_address_spaces", infer_address_spaces, Stage::SpacesKnown},

    // Formats for OpenCL's own printf depend on the spaces of their strings.
    {"rewrite_printf", rewrite_printf},

    // Make threads meet where they must.
    {"check_depth", warp::check_depth},
    {"check_progress", warp::check_progress},
    {"repair_lock_step", warp::repair_lock_step},
    {"structure_gotos", warp::structure_gotos},
    {"fuse_reductions", warp::fuse_reductions},
    {"end_failed_threads", end_failed_threads},
    {"watch_barriers", warp::watch_barriers},
    {"keep_threads_apart", pocl::keep_threads_apart},
    {"converge", warp::converge},
    {"supply_operations", warp::supply_operations},

    // Every barrier now exists.
    {"choose_fences", choose_fences},
    {"allow_inlining", allow_inlining},
    {"open_branches", pocl::open_branches},
    {"keep_loaded_values", pocl::keep_loaded_values},

    // Give each kernel its variables and arguments.
    {"hoist_variables", hoist_variables},
    {"kernel_arguments", kernel_arguments, Stage::Hoisted},

    // Clear away what the others left.
    {"trim_signatures", trim_signatures},
    {"tidy", tidy},

    // Last, so that the code around its calls, which most compilers drop, is the same without them.
    {"refresh_volatiles", refresh_volatiles},
};
// clang-format on

}  // namespace

void run_pipeline(ir::Module &module, Context &context) {
  Stage stage = Stage::Lowered;
  if (context.options.verify)
    verify(module, stage, "lowering");
  for (const Pass &pass : kPasses) {
    pass.run(module, context);
    if (context.diagnostics.has_errors())
      return;
    stage = std::max(stage, pass.reaches);
    if (context.options.verify)
      verify(module, stage, pass.name);
  }
}

}  // namespace cutocl::passes
