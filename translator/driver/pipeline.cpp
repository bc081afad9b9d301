#include "driver/pipeline.h"

#include "ir/rewriting.h"
#include "passes/common/approximate_divisions.h"
#include "passes/common/clamp_shifts.h"
#include "passes/common/device_runtime.h"
#include "passes/common/faults/end_failed_threads.h"
#include "passes/common/fold_branches.h"
#include "passes/common/narrow_doubles.h"
#include "passes/common/printf/log_printf.h"
#include "passes/common/printf/rewrite_printf.h"
#include "passes/common/ptx/lower_ptx.h"
#include "passes/common/recursion/remove_recursion.h"
#include "passes/common/saturate_conversions.h"
#include "passes/common/spaces/infer_address_spaces.h"
#include "passes/common/spaces/place_variables.h"
#include "passes/common/string_tables.h"
#include "passes/common/warp/answer_notes.h"
#include "passes/common/warp/check_depth.h"
#include "passes/common/warp/check_progress.h"
#include "passes/common/warp/fuse_reductions.h"
#include "passes/common/warp/gotos.h"
#include "passes/common/warp/repair_lock_step.h"
#include "passes/common/warp/watch_barriers.h"
#include "passes/finish/choose_fences.h"
#include "passes/finish/hoist_variables.h"
#include "passes/finish/kernel_arguments.h"
#include "passes/finish/limit_inlining.h"
#include "passes/finish/pin_restored_pointers.h"
#include "passes/finish/refresh_volatiles.h"
#include "passes/finish/supply_operations.h"
#include "passes/finish/tidy.h"
#include "passes/finish/trim_signatures.h"
#include "passes/readable/collapse_unions.h"
#include "passes/readable/drop_casts.h"
#include "passes/readable/expand_wrappers.h"
#include "passes/readable/list_fields.h"
#include "passes/target/allow_inlining.h"
#include "passes/target/converge/converge.h"
#include "passes/target/loosen_barriers.h"
#include "passes/target/merge/forms.h"
#include "passes/target/pocl/keep_loaded_values.h"
#include "passes/target/pocl/keep_threads_apart.h"
#include "passes/target/pocl/macros.h"
#include "passes/target/pocl/open_branches.h"
#include "passes/verify.h"

#include <algorithm>
#include <initializer_list>
#include <span>

namespace cutocl::driver {
namespace {

using namespace passes;
using ir::Target;

struct Pass {
  const char *name;
  void (*run)(ir::Module &, Context &);
  Stage reaches = Stage::Lowered;
  bool Target::*wanted = nullptr;  // if set, it runs only if one of the targets has that field set
};

struct TargetPass {
  const char *name;
  void (*run)(ir::Module &, Context &, const Target &);
  bool Target::*wanted;
};

// clang-format off
// These come first where a person reads the output, and spare the others some of the libraries.
const std::initializer_list<Pass> kShorteningPasses = {
    {"fold_branches", fold_branches},
    {"collapse_unions", collapse_unions},
    {"list_fields", list_fields},
    {"expand_accessors", expand_accessors},
};

const std::initializer_list<Pass> kCommonPasses = {
    {"fold_branches", fold_branches},
    {"remove_recursion", remove_recursion},

    // Give each operation NVIDIA's meaning.
    {"lower_ptx", lower_ptx},
    {"adapt_device_runtime", adapt_device_runtime},
    {"log_printf", log_printf},
    {"saturate_conversions", saturate_conversions},
    {"clamp_shifts", clamp_shifts},
    {"approximate_divisions", approximate_divisions},
    {"narrow_doubles", narrow_doubles},

    // Decide where everything lives.
    {"replace_string_tables", replace_string_tables},
    {"place_variables", place_variables},
    {"infer_address_spaces", infer_address_spaces, Stage::SpacesKnown},

    // Formats for OpenCL's own printf depend on the spaces of their strings.
    {"rewrite_printf", rewrite_printf},

    // Make threads meet where they must.
    {"check_depth", warp::check_depth},
    {"answer_notes", warp::answer_notes},
    {"check_waits", warp::check_waits},
    {"repair_lock_step", warp::repair_lock_step},
    {"structure_gotos", warp::structure_gotos},
    {"check_meetings", warp::check_meetings},
    {"fuse_reductions", warp::fuse_reductions},
    {"end_failed_threads", end_failed_threads},
    {"watch_barriers", warp::watch_barriers},
};

// A port's OpenCL C has been through those, and an edit may have changed where its threads meet.
const std::initializer_list<Pass> kPassesAfterEdit = {
    {"check_depth", warp::check_depth},
    {"check_waits", warp::check_waits},
    {"structure_gotos", warp::structure_gotos},
    {"check_meetings", warp::check_meetings},
};

// Each target's copy of the code goes through these, and the results are merged.
const std::initializer_list<TargetPass> kTargetPasses = {
    {"keep_threads_apart", pocl::keep_threads_apart, &Target::keep_threads_apart},
    {"converge", warp::converge, &Target::needs_convergence},
    {"allow_inlining", allow_inlining, &Target::allow_inlining},
    {"loosen_barriers", loosen_barriers, &Target::loosen_barriers},
    {"open_branches", pocl::open_branches, &Target::open_branches},
    {"keep_loaded_values", pocl::keep_loaded_values, &Target::keep_loaded_values},
};

// These see all forms at once, so that a function has the same signature in each.
const std::initializer_list<Pass> kHoistingPasses = {
    // Every barrier now exists.
    {"supply_operations", supply_operations},
    {"choose_fences", choose_fences},

    {"hoist_variables", hoist_variables, Stage::Hoisted},
};

const std::initializer_list<Pass> kArgumentPasses = {
    {"kernel_arguments", kernel_arguments},
};

const std::initializer_list<Pass> kPolishingPasses = {
    {"trim_signatures", trim_signatures},
    {"expand_forwarders", expand_forwarders},
    {"drop_casts", drop_casts},
};

const std::initializer_list<Pass> kFinishingPasses = {
    // Clear away what the others left.
    {"trim_signatures", trim_signatures},
    {"tidy", tidy},
    {"pin_restored_pointers", pin_restored_pointers},
    {"limit_inlining", limit_inlining, {}, &Target::limit_inlining},

    // Last, so that the code around its calls, which most compilers drop, is the same without them.
    {"refresh_volatiles", refresh_volatiles},

    // Add the macros that act only in one compiler.
    {"spare_unrolling", pocl::spare_unrolling, {}, &Target::spare_unrolling},
    {"avoid_static_functions", pocl::avoid_static_functions, {}, &Target::avoid_static_functions},
    {"pair_barriers", pocl::pair_barriers, {}, &Target::pair_barriers},
};
// clang-format on

class Pipeline {
public:
  Pipeline(ir::Module &module, Context &context) : module_(module), context_(context) {
    if (context.options.style != Style::Plain)
      targets_ = ir::kTargets;
  }

  void run_after_lowering() {
    const bool is_for_readers = context_.options.style != Style::Machine;
    check("lowering");
    if (is_for_readers)
      run(kShorteningPasses);
    run(kCommonPasses);
    run_for_targets();
    run(kHoistingPasses);
    run(kArgumentPasses);
    if (is_for_readers)
      run(kPolishingPasses);
    run(kFinishingPasses);
  }

  void run_after_reading() {
    stage_ = Stage::SpacesKnown;
    check("reading");
    run(kPassesAfterEdit);
    run_for_targets();
    run(kHoistingPasses);
    run(kFinishingPasses);
  }

private:
  void run_for_targets() {
    if (has_failed() || targets_.empty())
      return;
    make_forms(module_, targets_, [&](const Target &target) {
      const auto adapt = [&] { run(kTargetPasses, target); };
      target.needs_convergence ? ir::without_scheduled_kernels(module_, adapt) : adapt();
    });
    check("merging the forms");
  }

  [[nodiscard]] bool has_failed() const { return context_.diagnostics.has_errors(); }

  void check(std::string_view after) const {
    if (context_.options.verify && !has_failed())
      verify(module_, stage_, after);
  }

  void run(std::span<const Pass> passes) {
    for (const Pass &pass : passes)
      if (!has_failed() && (pass.wanted == nullptr || std::ranges::any_of(targets_, pass.wanted))) {
        pass.run(module_, context_);
        stage_ = std::max(stage_, pass.reaches);
        check(pass.name);
      }
  }

  void run(std::span<const TargetPass> passes, const Target &target) {
    for (const TargetPass &pass : passes)
      if (!has_failed() && target.*pass.wanted) {
        pass.run(module_, context_, target);
        check(std::string(pass.name) + " for " + std::string(target.name));
      }
  }

  ir::Module &module_;
  Context &context_;
  std::span<const Target> targets_;
  Stage stage_ = Stage::Lowered;
};

}  // namespace

void run_pipeline(ir::Module &module, Context &context) {
  Pipeline(module, context).run_after_lowering();
}

void run_pipeline_again(ir::Module &module, Context &context) {
  Pipeline(module, context).run_after_reading();
}

}  // namespace cutocl::driver
