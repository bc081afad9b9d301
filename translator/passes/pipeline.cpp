#include "passes/pipeline.h"

#include "passes/choose_fences.h"
#include "passes/kernel/hoist_variables.h"
#include "passes/kernel/kernel_arguments.h"
#include "passes/spaces/infer_address_spaces.h"
#include "passes/spaces/place_variables.h"
#include "passes/warp/check_progress.h"
#include "passes/warp/converge.h"
#include "passes/warp/fuse_reductions.h"
#include "passes/warp/gotos.h"
#include "passes/warp/repair_lock_step.h"
#include "passes/warp/support.h"

#include <initializer_list>

namespace cutocl::passes {
namespace {

struct Pass {
  const char *name;
  void (*run)(ir::Module &, Context &);
};

// clang-format off
const std::initializer_list<Pass> kPasses = {
    // Give each operation NVIDIA's meaning.

    // Decide where everything lives.
    {"place_variables", place_variables},
    {"infer_address_spaces", infer_address_spaces},

    // Formats depend on the spaces of their strings.

    // Make threads meet where they must.
    {"check_progress", warp::check_progress},
    {"repair_lock_step", warp::repair_lock_step},
    {"structure_gotos", warp::structure_gotos},
    {"fuse_reductions", warp::fuse_reductions},
    {"converge", warp::converge},
    {"supply_operations", warp::supply_operations},

    // Every barrier now exists.
    {"choose_fences", choose_fences},

    // Give each kernel its variables and arguments.
    {"hoist_variables", hoist_variables},
    {"kernel_arguments", kernel_arguments},

    // Clear away what the others left.
};
// clang-format on

}  // namespace

void run_pipeline(ir::Module &module, Context &context) {
  for (const Pass &pass : kPasses) {
    pass.run(module, context);
    if (context.diagnostics.has_errors())
      return;
  }
}

}  // namespace cutocl::passes
