// Checks the limits, chooses a form by what it needs, and puts its options together.
#include "program/plan.h"

#include "program/assume.h"
#include "program/build_options.h"
#include "program/needs.h"
#include "program/nvidia_math.h"
#include "program/ranges.h"
#include "rounding_modes.cl.h"

namespace cutocl::runtime {
namespace {

Plan choose_form(const Device &device, Findings &findings, const module::Kernel &kernel,
                 const Request &request) {
  Plan plan;
  Lack last;
  for (const module::Form &form : kernel.forms) {
    const std::optional<Lack> lack =
        first_lack(form, {device, findings, request.shape, request.has_addresses});
    if (!lack) {
      plan.form = &form;
      return plan;
    }
    last = *lack;
    plan.reason += concat("; not '", form.name, "': ", last.text);
  }
  // The last form asks least of a device.
  fail(last.code, concat("cannot launch '", kernel.source_name, "': ", last.text));
}

void require_struct_copies(const Device &device, Findings &findings, const module::Kernel &kernel) {
  if (kernel.reassigns_structs && device.quirks.may_lose_struct_copies &&
      !findings.passes(Probe::CopiesStructs))
    fail(cudaErrorNotSupported,
         concat("cannot launch '", kernel.source_name,
                "': a loop in it assigns to a whole struct, ", "which version ",
                device.driver_version, " of '", device.platform_name,
                "' miscompiles; use version 26.1 or later, or assign member by member"));
}

}  // namespace

Plan plan_launch(const Device &device, Findings &findings, const Kernel &kernel,
                 const Request &request) {
  const module::Description &module = kernel.module.description;
  const Shape &shape = request.shape;
  require_language(device);
  validate(kernel, shape, device);
  require_stack(kernel, shape, device, findings.stack_bytes());
  require_struct_copies(device, findings, kernel.description);

  Plan plan = choose_form(device, findings, kernel.description, request);
  plan.options = options_for(device, findings, module, plan.form->macros);
  if (request.has_addresses && device.quirks.confines_addresses_to_buffers)
    plan.options += " -cl-intel-greater-than-4GB-buffer-required";
  if (request.has_offsets)
    plan.options += " -DCUTOCL_OFFSETS";
  if (module.builds_kernels_apart)
    plan.options += concat(" -DCUTOCL_ONLY=", kernel.index);

  if (device.quirks.takes_ptx)
    plan.prologue += nvidia_math_for(module, kernel.module.is_unedited());
  if (device.quirks.ignores_rounding_of_doubles)
    plan.prologue += rounding_modes_source;
  if (needs_parts(device, shape)) {
    plan.prologue += parts_prologue();
    plan.reason += "; its grid is launched in parts";
  }
  const size_t limit = std::min(device.max_unrequired_block_size, request.kernel_block_limit);
  if (shape.threads() > limit) {
    plan.requires_block = true;
    plan.prologue += assumptions_prologue();
    plan.options += required_size_options(shape.block);
    plan.reason += concat("; it requires its block size, as otherwise the limit is ", limit);
  }
  return plan;
}

}  // namespace cutocl::runtime
