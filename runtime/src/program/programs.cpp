// Keeps what was built for each plan, and which plan each kind of launch took.
#include "program/programs.h"

#include "base/ending.h"
#include "module/features.h"
#include "program/build_options.h"
#include "program/ranges.h"

namespace cutocl::runtime {
namespace {

/// For each kernel. A program may ask for another amount of shared memory at every launch.
constexpr size_t kMaxKeptPlans = 4096;

size_t hash_for_cache(std::string_view source) { return std::hash<std::string_view>{}(source); }

size_t block_limit_of(cl_kernel kernel, const Device &device) {
  size_t limit = 0;
  CUTOCL_CALL(clGetKernelWorkGroupInfo, kernel, device.id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
              &limit, nullptr);
  return limit;
}

}  // namespace

Programs::Programs(const DeviceContext &context)
    : context_(context), compiler_(context), prober_(context), specialiser(context, compiler_) {}

ClProgram Programs::build_plain(std::string_view name, std::string_view source,
                                const std::vector<std::string> &options) {
  require_language(context_.device);
  const std::string all = options_for(context_.device, prober_, {.build_options = options}, {});
  return compiler_.obtain(name, {source, hash_for_cache(source), all}).require_program();
}

KernelForm &Programs::carry_out(const Kernel &kernel, const Plan &plan) {
  const Recipe recipe = {plan.form->source, plan.prologue, plan.options};
  KernelForm &form = kernels_[&kernel].forms[recipe];
  if (form.is_usable)
    return form;
  expect_exit_from_driver();
  if (!form.handle) {
    const Module &module = kernel.module;
    Build &build = builds_[{&module, recipe}];
    if (!build.program && build.log.empty())
      build = compiler_.obtain(module.description.name, {plan.source, hash_for_cache(plan.source),
                                                         plan.options, plan.prologue});
    std::tie(std::ignore, form.prologue, form.options) = recipe;
    form.handle = ClKernel(
        CUTOCL_MAKE(clCreateKernel, build.require_program(), kernel.description.name.c_str()));
    form.geometry = static_cast<const Geometry &>(plan);
    // The others were loaded at the start.
    if (!plan.is_direct() || plan.form->source != 0 || module.is_packed())
      specialiser.preload(kernel, form);
  }
  form.is_usable = true;
  return form;
}

Plan Programs::plan(const Kernel &kernel, Request request) {
  const KernelBuilds &known = kernels_[&kernel];
  request.kernel_block_limit = known.block_limit;
  request.required_block_limit = known.required_block_limit;
  request.call_stack_bytes = call_stack_bytes_;
  return plan_launch(context_.device, prober_, kernel, request);
}

KernelForm &Programs::plan_and_build(const Kernel &kernel, const Request &request) {
  const Device &device = context_.device;
  const Plan plan = this->plan(kernel, request);
  KernelForm &form = carry_out(kernel, plan);
  form.geometry = static_cast<const Geometry &>(plan);
  const bool is_required = plan.requires_block || plan.is_derived();
  if (!device.quirks.fits_registers_to_required_size &&
      !(is_required && device.quirks.limits_blocks_unless_required))
    if (const size_t limit = block_limit_of(form.handle, device);
        limit < size_t{plan.group[0]} * plan.group[1] * plan.group[2]) {
      KernelBuilds &known = kernels_[&kernel];
      (is_required ? known.required_block_limit : known.block_limit) = limit;
      return plan_and_build(kernel, request);
    }
  if (std::ranges::count(plan.form->needs, module::feature::kSoftwareDoubles) > 0)
    say_doubles_are_slow(device);
  if (is_logging())
    say(concat("'", kernel.description.source_name, "' takes the form '", plan.form->name,
               "' for blocks of ", spell(request.shape.block), plan.reason));
  return form;
}

KernelForm &Programs::get(const Kernel &kernel, const Request &request) {
  const Shape &shape = request.shape;
  const LaunchKind kind = {shape.block,
                           shape.shared_bytes,
                           request.has_offsets,
                           request.has_addresses,
                           needs_parts(context_.device, shape),
                           residence_of(context_.device, kernel, shape)};
  KernelBuilds &known = kernels_[&kernel];
  if (const auto found = known.planned.find(kind); found != known.planned.end())
    return *found->second;
  KernelForm &form = plan_and_build(kernel, request);
  if (known.planned.size() == kMaxKeptPlans)
    known.planned.erase(known.planned.begin());
  known.planned[kind] = &form;
  return form;
}

bool Programs::preload(const Kernel &kernel, const Plan &plan, size_t source_hash) {
  const Recipe recipe = {plan.form->source, plan.prologue, plan.options};
  const auto [entry, is_new] = builds_.try_emplace({&kernel.module, recipe});
  ClProgram &program = entry->second.program;
  if (is_new)
    program = compiler_.load({kernel.module.source(), source_hash, plan.options, plan.prologue});
  if (!program)
    return false;
  KernelForm &form = kernels_[&kernel].forms[recipe];
  form.geometry = static_cast<const Geometry &>(plan);
  std::tie(std::ignore, form.prologue, form.options) = recipe;
  form.handle = ClKernel(clCreateKernel(program, kernel.description.name.c_str(), nullptr));
  return specialiser.preload(kernel, form);
}

bool Programs::preload(Modules &modules) {
  if (!compiler_.cache.is_enabled())
    return false;
  bool has_trials = false;
  for (const Module &module : modules.all()) {
    if (module.is_packed())  // a run uses few of so many kernels
      continue;
    const size_t hash = hash_for_cache(module.source());
    for (const Kernel &kernel : module.kernels)
      for (const bool has_offsets : {false, true}) {
        Plan plan;
        try {
          plan = plan_launch(
              context_.device, prober_, kernel,
              {.has_offsets = has_offsets, .has_addresses = kernel.reaches_any_memory()});
        } catch (const Error &) {
          break;  // its launch will say why, if there is one
        }
        has_trials |= plan.is_direct() && plan.form->source == 0 && preload(kernel, plan, hash);
      }
  }
  return has_trials;
}

void Programs::set_call_stack(size_t bytes) {
  if (bytes > kMaxCallStackBytes)
    fail(cudaErrorInvalidValue, concat("cannot give each thread a stack of ", bytes,
                                       " bytes: CUDA allows ", kMaxCallStackBytes));
  call_stack_bytes_ = bytes;
  for (auto &[kernel, known] : kernels_)
    if (kernel->description.stack_bytes > 0)
      known.planned.clear();
}

void Programs::forget(const Module &module) {
  for (const Kernel &kernel : module.kernels)
    kernels_.erase(&kernel);
  std::erase_if(builds_, [&](const auto &entry) { return entry.first.first == &module; });
}

}  // namespace cutocl::runtime
