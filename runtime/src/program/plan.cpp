// Checks the limits, chooses a form by what it needs, and puts its options together.
#include "program/plan.h"

#include <algorithm>
#include <map>

#include "hidden_variables.cl.h"
#include "inline_exp.cl.h"
#include "module/features.h"
#include "program/assume.h"
#include "program/build_options.h"
#include "program/matrix_unit.h"
#include "program/mesa_builtins.h"
#include "program/needs.h"
#include "program/nvidia_math.h"
#include "program/ranges.h"
#include "program/residence.h"
#include "varying_pointers.cl.h"

namespace cutocl::runtime {
namespace {

using module::Mapping;

bool knows_textures(const module::Form &form) {
  return std::ranges::count(form.needs, module::feature::kKnownTextures) > 0;
}

/// Of the looped form, for a kernel with warp operations.
unsigned lanes_for(const module::Kernel &kernel, const Circumstances &given) {
  const bool has_warps = std::ranges::any_of(kernel.forms, [](const module::Form &form) {
    return std::ranges::count(form.needs, module::feature::kWarpsInSubGroups) > 0;
  });
  return has_warps ? lanes_for_looped_warps(given) : 0;
}

/// The forms in the order to try them. CUTOCL_FORM names a mapping that comes first.
std::vector<const module::Form *> in_order(const module::Kernel &kernel, const Circumstances &given,
                                           const Request &request) {
  constexpr std::array<std::pair<std::string_view, Mapping>, 3> kNames = {
      {{"direct", Mapping::Direct},
       {"looped", Mapping::Looped},
       {"resumable", Mapping::Resumable}}};
  std::string_view name = environment("CUTOCL_FORM");
  if (name.empty()) {
    // Only the looped form has a use for sub-groups that hold part of a warp.
    const bool is_narrow = lanes_for(kernel, given) % kWarpSize != 0;
    name = given.device.quirks.is_best_at_loops || is_narrow ? "looped" : "direct";
  }
  const auto *wanted = std::ranges::find(kNames, name, [](const auto &each) { return each.first; });
  if (wanted == kNames.end())
    fail(cudaErrorInvalidValue,
         concat("CUTOCL_FORM=", name, " is not direct, looped or resumable"));
  std::vector<const module::Form *> forms;
  for (const module::Form &form : kernel.forms)
    if ((request.has_address_table || !takes_address_table(form)) &&
        (!request.textures.empty() || !knows_textures(form)))
      forms.push_back(&form);
  if (wanted->second != Mapping::Direct)
    std::ranges::stable_partition(
        forms, [&](const module::Form *form) { return form->mapping == wanted->second; });
  return forms;
}

Plan choose_form(const Device &device, Findings &findings, const Kernel &kernel,
                 const Request &request) {
  const size_t most_items = std::min(device.max_block_size, request.required_block_limit);
  const Circumstances given = {device, findings, request.shape, request.has_addresses};
  std::string reason;
  std::map<const module::Form *, Lack> lacks;
  for (const module::Form *form : in_order(kernel.description, given, request)) {
    if ((form->mapping != Mapping::Direct || form->source != 0) && !kernel.module.is_unedited()) {
      reason += concat("; not '", form->name, "': the OpenCL C has been edited");
      continue;
    }
    std::optional<Lack> lack = first_lack(*form, given);
    if (!lack && form->mapping != Mapping::Resumable &&
        residence_of(device, kernel, request.shape).needs_scheduler)
      lack = Lack{concat("its blocks wait for each other, and '", device.name,
                         "' is not known to hold ", request.shape.blocks(), " of them at once"),
                  cudaErrorCooperativeLaunchTooLarge};
    if (!lack) {
      const std::string excess = excess_of(kernel, *form, request.shape, device, most_items);
      if (excess.empty())
        return {geometry_of(kernel, *form, request.shape, device,
                            form->mapping == Mapping::Split
                                ? std::min(most_items, request.kernel_block_limit)
                                : most_items,
                            form->mapping == Mapping::Looped ? lanes_for(kernel.description, given)
                                                             : 0),
                kernel.module.source(form->source), reason};
      lack = Lack{excess, cudaErrorInvalidValue};
    }
    lacks[form] = *lack;
    reason += concat("; not '", form->name, "': ", lack->text);
  }
  // The last form asks least of a device.
  Lack last = lacks.empty() ? Lack{"it has no form of its own"} : lacks.rbegin()->second;
  if (!kernel.description.untranslated_ptx.empty() && !device.quirks.takes_ptx)
    last.text += concat("; cutocl cannot translate ", kernel.description.untranslated_ptx);
  if (!kernel.module.is_unedited())
    last.text += concat("; its other forms are out of date, as the OpenCL C has been edited: ",
                        kernel.module.description.source_checksum.empty()
                            ? "build the port where 'cutocl derive' can make them"
                            : "make the change in the CUDA source, and translate that again");
  fail(last.code, concat("cannot launch '", kernel.description.source_name, "': ", last.text));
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

void use_matrix_unit(const UnitFactors &factors, Plan &plan) {
  if (factors.letters.empty())
    return;
  plan.prologue += matrix_unit_prologue(factors.letters);
  plan.reason += concat("; in sub-groups the matrix unit takes ", factors.names);
}

}  // namespace

bool takes_address_table(const module::Form &form) {
  return std::ranges::count(form.needs, module::feature::kAddressTable) > 0;
}

Plan plan_launch(const Device &device, Findings &findings, const Kernel &kernel,
                 const Request &request) {
  const module::Description &module = kernel.module.description;
  const Shape &shape = request.shape;
  require_language(device);
  validate(kernel, shape);
  const unsigned scale = stack_scale(kernel.description, device, request.call_stack_bytes);
  const size_t added_stack_bytes = kernel.description.stack_bytes * (scale - 1);
  require_stack(kernel, shape, device, findings.stack_bytes(), added_stack_bytes);
  require_struct_copies(device, findings, kernel.description);

  Plan plan = choose_form(device, findings, kernel, request);
  plan.takes_address_table = takes_address_table(*plan.form);
  plan.takes_locks = std::ranges::count(plan.form->needs, module::feature::kLockTable) > 0;
  plan.options =
      options_for(device, findings, module, plan.form->macros) + geometry_options(plan, shape);
  if ((request.has_addresses || plan.takes_address_table || kernel.uses_textures) &&
      device.quirks.confines_addresses_to_buffers)
    plan.options += " -cl-intel-greater-than-4GB-buffer-required";
  if (device.quirks.can_double_registers)
    plan.options += " -cl-intel-enable-auto-large-GRF-mode";
  if (plan.is_direct())
    plan.register_limit = residence_of(device, kernel, shape).register_limit;
  if (plan.register_limit != 0) {
    plan.options += concat(" -cl-nv-maxrregcount=", plan.register_limit);
    plan.reason += concat("; with ", plan.register_limit, " registers all its blocks are resident");
  }
  plan.added_stack_bytes = added_stack_bytes;
  if (scale > 1)
    plan.options += concat(" -DCUTOCL_STACK_SCALE=", scale);
  if (request.has_offsets)
    plan.options += " -DCUTOCL_OFFSETS";
  if (device.quirks.loads_for_no_thread)
    plan.prologue += varying_pointers_source;
  if (device.quirks.overlooks_private_aliases)
    plan.prologue += hidden_variables_source;
  if (module.builds_kernels_apart && plan.form->source == 0 && !request.wants_all_kernels)
    plan.options += concat(" -DCUTOCL_ONLY=", kernel.index);

  if (knows_textures(*plan.form)) {
    plan.images = request.textures.size();
    plan.prologue += textures_prologue(request.textures);
    if (const auto count =
            plan.images - std::ranges::count(request.textures, 0, &TextureModes::image_axes))
      plan.reason += concat("; it reads ", count, " of its textures through images");
  }
  if (device.quirks.takes_ptx)
    plan.prologue += nvidia_math_for(module, kernel.module.is_unedited());
  if (plan.is_direct())
    use_matrix_unit(factors_for_unit(device, findings, module.matrix_factors), plan);
  if (device.quirks.is_best_at_loops && kernel.module.is_unedited() &&
      std::ranges::count(module.math_calls, "exp") > 0)
    plan.prologue += inline_exp_source;
  plan.prologue += mesa_builtins_for(device.quirks, plan.source);
  if (needs_parts(device, shape) && !plan.is_derived()) {
    plan.prologue += parts_prologue();
    plan.reason += "; its grid is launched in parts";
  }
  plan.prologue += geometry_prologue(plan);
  if (!plan.is_direct())
    plan.reason += concat("; a work-group is ", spell(plan.group));
  if (plan.lanes != 0)
    plan.reason += concat("; ", plan.lanes, " work-items shuffle for each warp");
  if (plan.is_spilled)
    plan.reason += "; shared memory is in global memory";
  const size_t limit = std::min(device.max_unrequired_block_size, request.kernel_block_limit);
  if (plan.is_direct() && shape.threads() > limit) {
    plan.requires_block = true;
    plan.prologue += assumptions_prologue();
    plan.options += required_size_options(shape.block);
    plan.reason += concat("; it requires its block size, as otherwise the limit is ", limit);
  }
  return plan;
}

}  // namespace cutocl::runtime
