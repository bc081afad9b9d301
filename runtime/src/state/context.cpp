// Puts a device's layers together, and synchronises with it.
#include "state/context.h"

#include "device/properties.h"

namespace cutocl::runtime {
namespace {

/// Any thread may call it, also after the context has gone.
ClProgram build_own_program(const DeviceContext &context, std::string_view source) {
  const ProgramCache::Key key = ProgramCache::key_of(source, "-w");
  return Compiler(context).obtain("libcutocl", key).require_program();
}

/// Says why the step fails, unless the device had failed before.
template <class Step> void attempt(const Monitor &monitor, const Step &step) {
  const bool was_usable = monitor.sticky_error == cudaSuccess;
  try {
    step();
  } catch (const Error &error) {
    if (was_usable && !error.message.empty())
      say(error.message);
  }
}

}  // namespace

Context::Context(Services &services, const Device &device, int ordinal, ClContext handle)
    : DeviceContext(device, std::move(handle)),
      monitor(device, ordinal, services.mutex,
              [this] { services_.lending.publish_after_fault(heap); }),
      streams(*this, monitor, services.profile),
      heap(streams, services.allocator,
           std::bind_front(build_own_program, static_cast<const DeviceContext &>(*this))),
      programs(*this),
      variables(heap, services.memory, services.modules, services.managed_variables),
      children({services.mutex, services.modules, services.memory, heap,
                [this] { return describe_to_kernels(); },
                std::bind_front(&Launcher::enqueue, &launcher)}),
      launcher(heap, services.memory, services.watchman, services.modules, programs, variables,
               textures, children),
      small_transfers(heap, services.memory, services.modules, launcher), services_(services) {
  if (is_logging())
    say(concat("device ", ordinal, " is '", device.name, "' of '", device.platform_name, "'"));
}

cutoclDeviceFacts Context::describe_to_kernels() const {
  cutoclDeviceFacts facts = {.ordinal = monitor.ordinal,
                             .count = services_.device_count,
                             .cache_config = static_cast<int>(settings.at(kCacheConfig)),
                             .shared_config = static_cast<int>(settings.at(kSharedMemConfig))};
  for (int limit = 0; limit < std::ssize(facts.limits); ++limit)
    facts.limits[limit] = settings.at(limit);
  const cudaDeviceProp properties = properties_of(device);
  for (int which = 0; which < std::ssize(facts.attributes); ++which)
    facts.attributes[which] = attribute_of(properties, which).value_or(-1);
  return facts;
}

void Context::call(Stream &stream, std::function<void(cudaError_t)> function) {
  services_.lending.publish(stream);
  stream.call(std::move(function));
}

void Context::collect() {
  streams.check_faults();
  heap.surveyor.report();
  services_.lending.publish_now();
  services_.profile.collect();
  services_.lending.errors.report();
}

void Context::settle() {
  streams.printing.print();
  collect();
}

void Context::synchronize() {
  for (size_t i = 0, count = streams.size(); i < count; ++i)
    streams[i].finish();
  settle();
}

void Context::drain() noexcept {
  for (size_t i = 0; i < streams.size(); ++i)
    attempt(monitor, [&] { streams[i].finish(); });
  if (monitor.sticky_error == cudaSuccess)
    attempt(monitor, [&] { settle(); });
  finish_builds();
}

void Context::finish_builds() {
  launcher.chains.builder.start_last_builds();
  programs.finish();
  launcher.chains.builder.finish();
}

bool Context::is_at_rest() noexcept {
  bool is_idle = true;
  attempt(monitor, [&] { is_idle = streams.are_idle(); });
  return is_idle;
}

void Context::forget(const Module &module) {
  for (const Kernel &kernel : module.kernels) {
    launcher.preparer.forget(kernel);
    launcher.preparer.images.forget(kernel);
  }
  launcher.chains.builder.forget(module);
  programs.forget(module);
  variables.forget(module);
}

}  // namespace cutocl::runtime
