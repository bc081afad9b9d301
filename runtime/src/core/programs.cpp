// Builds OpenCL programs from source or from the cache.
#include "core/programs.h"

#include <cstring>

#include "core/build_options.h"
#include "core/runtime.h"

namespace cutocl::runtime {
namespace {

/// A larger module guards each kernel with CUTOCL_ONLY, and is built a kernel at a time.
constexpr size_t kMaxKernelsBuiltTogether = 4;

std::string build_log(cl_program program, cl_device_id device) {
  size_t size = 0;
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::string log(size, '\0');
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  log.resize(std::strlen(log.c_str()));
  return log;
}

/// Empty if the driver will not give it.
std::string binary_of(cl_program program) {
  size_t size = 0;
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  std::string binary(size, '\0');
  char *bytes = binary.data();
  return size && clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes,
                                  static_cast<void *>(&bytes), nullptr) == CL_SUCCESS
             ? binary
             : "";
}

void require_features(const Kernel &kernel, const Device &device) {
  const std::string prefix = concat("cannot launch '", kernel.description.source_name, "': ");
  for (const std::string &extension : kernel.description.extensions)
    if (!device.has_extension(extension))
      fail(cudaErrorNoKernelImageForDevice,
           concat(prefix, "it needs ", extension == "cl_khr_fp64" ? "double precision, " : "",
                  extension, ", which '", device.name, "' lacks"));
  if (kernel.description.follows_stored_pointers && !runtime().memory.uses_svm())
    fail(cudaErrorNotSupported,
         concat(prefix, "it follows pointers stored in memory, which needs shared virtual memory; ",
                device.svm ? "set CUTOCL_MEMORY=svm" : concat("'", device.name, "' has none")));
}

}  // namespace

Programs::Programs(const Context &context) : context_(context), cache_(context.device) {}

std::string Programs::options_for(const Kernel &kernel, LaunchForm form) {
  if (!device_options_)
    device_options_ = device_options(context_);
  std::string options = *device_options_ + module_options(context_, kernel.module.description);
  if (form.has_warps_in_rows &&
      kernel.module.source.find("CUTOCL_WARP_KERNEL") != std::string::npos) {
    if (!sub_group_options_)
      sub_group_options_ = sub_group_options(context_);
    options += *sub_group_options_;
  }
  if (form.has_offsets)
    options += " -DCUTOCL_OFFSETS";
  if (kernel.module.kernels.size() > kMaxKernelsBuiltTogether)
    options += concat(" -DCUTOCL_ONLY=", kernel.index);
  return options;
}

ClProgram Programs::load(const ProgramCache::Key &key) const {
  const std::string binary = cache_.load(key);
  if (binary.empty())
    return {};
  const size_t size = binary.size();
  const auto *bytes = reinterpret_cast<const unsigned char *>(binary.data());
  const cl_device_id *device = &context_.device.id;
  ClProgram program(
      clCreateProgramWithBinary(context_.handle, 1, device, &size, &bytes, nullptr, nullptr));
  if (!program || clBuildProgram(program, 1, device, std::string(key.options).c_str(), nullptr,
                                 nullptr) != CL_SUCCESS)
    return {};
  if (is_logging())
    say(concat("loaded a program from the cache, built with ", key.options));
  return program;
}

Programs::Build Programs::build(const Module &module, const std::string &options) const {
  const ProgramCache::Key key = {module.source, std::hash<std::string_view>{}(module.source),
                                 options};
  if (ClProgram cached = load(key))
    return {std::move(cached)};
  const Device &device = context_.device;
  if (is_logging())
    say(concat("building '", module.description.name, "' with ", options));
  const char *text = module.source.data();
  const size_t size = module.source.size();
  ClProgram program(CUTOCL_MAKE(clCreateProgramWithSource, context_.handle, 1U, &text, &size));
  const cl_int status = clBuildProgram(program, 1, &device.id, options.c_str(), nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE)
    return {{},
            concat("'", device.name, "' cannot build the kernels of '", module.description.name,
                   "' with ", options, ":\n", build_log(program, device.id))};
  check("clBuildProgram", status);
  if (cache_.is_enabled())
    if (const std::string binary = binary_of(program); !binary.empty())
      cache_.store(key, binary);
  return {std::move(program)};
}

BuiltKernel &Programs::get(const Kernel &kernel, LaunchForm form) {
  BuiltKernel &built = kernels_[&kernel][2 * form.has_warps_in_rows + form.has_offsets];
  if (built.handle)
    return built;
  require_features(kernel, context_.device);
  const std::string options = options_for(kernel, form);
  Build &program = builds_[{&kernel.module, options}];
  if (!program.program && program.failure.empty())
    program = build(kernel.module, options);
  if (!program.program)
    fail(cudaErrorInvalidKernelImage, program.failure);
  built.handle =
      ClKernel(CUTOCL_MAKE(clCreateKernel, program.program, kernel.description.name.c_str()));
  return built;
}

void Programs::preload() {
  if (!cache_.is_enabled())
    return;
  for (const Module &module : runtime().modules.all()) {
    const size_t hash = std::hash<std::string_view>{}(module.source);
    for (const Kernel &kernel : module.kernels)
      for (const bool has_offsets : {false, true}) {
        const std::string options = options_for(kernel, {has_offsets});
        if (const auto [entry, is_new] = builds_.try_emplace({&module, options}); is_new)
          entry->second.program = load({module.source, hash, options});
      }
  }
}

void Programs::forget(const Module &module) {
  for (const Kernel &kernel : module.kernels)
    kernels_.erase(&kernel);
  std::erase_if(builds_, [&](const auto &entry) { return entry.first.first == &module; });
}

}  // namespace cutocl::runtime
