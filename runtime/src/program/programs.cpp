// Chooses the options for each form of a kernel, and keeps what was built with them.
#include "program/programs.h"

#include <algorithm>

#include "base/ending.h"
#include "module/features.h"
#include "program/build_options.h"
#include "program/nvidia_math.h"

namespace cutocl::runtime {
namespace {

void require_features(const Kernel &kernel, const Device &device, bool uses_svm) {
  const std::string prefix = concat("cannot launch '", kernel.description.source_name, "': ");
  for (const std::string &extension : kernel.description.forms.back().needs)
    if (extension != module::feature::kPrintLog && extension != module::feature::kAddresses &&
        !device.has_extension(extension))
      fail(cudaErrorNoKernelImageForDevice,
           concat(prefix, "it needs ", extension == "cl_khr_fp64" ? "double precision, " : "",
                  extension, ", which '", device.name, "' lacks"));
  if (kernel.description.follows_stored_pointers && !uses_svm)
    fail(cudaErrorNotSupported,
         concat(prefix, "it follows pointers stored in memory, which needs shared virtual memory; ",
                device.svm ? "set CUTOCL_MEMORY=svm" : concat("'", device.name, "' has none")));
}

std::string prologue_for(const Module &module, const Device &device) {
  return device.quirks.takes_ptx ? nvidia_math_for(module.description, module.is_unedited()) : "";
}

}  // namespace

Programs::Programs(const DeviceContext &context)
    : context_(context), compiler_(context), specialiser(context, compiler_) {}

bool Programs::uses_sub_groups(const Module &module) {
  const bool has_warp_kernels = std::ranges::any_of(module.kernels, [](const Kernel &kernel) {
    return std::ranges::count(kernel.description.forms, "sub_groups", &module::Form::name) > 0;
  });
  if (has_warp_kernels && !sub_group_options_)
    sub_group_options_ = sub_group_options(context_);
  return has_warp_kernels && !sub_group_options_->empty();
}

std::string Programs::options_for(const Kernel &kernel, LaunchForm form) {
  if (!device_options_)
    device_options_ = device_options(context_);
  std::string options = *device_options_ +
                        (context_.device.quirks.has_real_traps ? " -DCUTOCL_NVIDIA_TRAPS" : "") +
                        module_options(context_, kernel.module.description);
  if (form.has_warps_in_rows && uses_sub_groups(kernel.module))
    options += *sub_group_options_;
  if (form.has_offsets)
    options += " -DCUTOCL_OFFSETS";
  if (kernel.module.description.builds_kernels_apart)
    options += concat(" -DCUTOCL_ONLY=", kernel.index);
  return options;
}

ClProgram Programs::program_for(const Module &module, const std::string &options) {
  Build &build = builds_[{&module, options}];
  if (!build.program && build.log.empty()) {
    const std::string source = concat(prologue_for(module, context_.device), module.source);
    const ProgramCache::Key key = {source, std::hash<std::string>{}(source), options};
    build.program = compiler_.load(key);
    if (!build.program && is_logging())
      say(concat("building '", module.description.name, "' with ", options));
    if (!build.program)
      build = compiler_.build(source, key);
  }
  if (!build.program)
    fail(cudaErrorInvalidKernelImage,
         concat("'", context_.device.name, "' cannot build the kernels of '",
                module.description.name, "' with ", options, build.log));
  return build.program;
}

KernelForm &Programs::form_of(const Kernel &kernel, LaunchForm form) {
  const bool has_sub_groups = form.has_warps_in_rows && uses_sub_groups(kernel.module);
  return forms_[&kernel][2 * has_sub_groups + form.has_offsets];
}

KernelForm &Programs::get(const Kernel &kernel, LaunchForm launch, bool uses_svm) {
  KernelForm &form = form_of(kernel, launch);
  if (form.is_usable)
    return form;
  require_features(kernel, context_.device, uses_svm);
  expect_exit_from_driver();
  if (!form.handle) {
    form.options = options_for(kernel, launch);
    form.prologue = prologue_for(kernel.module, context_.device);
    form.handle = ClKernel(CUTOCL_MAKE(clCreateKernel, program_for(kernel.module, form.options),
                                       kernel.description.name.c_str()));
  }
  form.is_usable = true;
  return form;
}

bool Programs::preload(Modules &modules) {
  if (!compiler_.cache.is_enabled())
    return false;
  bool has_trials = false;
  for (const Module &module : modules.all()) {
    const std::string prologue = prologue_for(module, context_.device);
    const std::string source = concat(prologue, module.source);
    const size_t hash = std::hash<std::string>{}(source);
    for (const Kernel &kernel : module.kernels)
      for (const bool has_offsets : {false, true}) {
        const std::string options = options_for(kernel, {has_offsets});
        const auto [entry, is_new] = builds_.try_emplace({&module, options});
        if (is_new)
          entry->second.program = compiler_.load({source, hash, options});
        if (entry->second.program) {
          KernelForm &form = form_of(kernel, {has_offsets});
          form.options = options;
          form.prologue = prologue;
          form.handle = ClKernel(
              clCreateKernel(entry->second.program, kernel.description.name.c_str(), nullptr));
          has_trials |= specialiser.preload(kernel, form);
        }
      }
  }
  return has_trials;
}

void Programs::forget(const Module &module) {
  for (const Kernel &kernel : module.kernels)
    forms_.erase(&kernel);
  std::erase_if(builds_, [&](const auto &entry) { return entry.first.first == &module; });
}

}  // namespace cutocl::runtime
