// Starts the runtime, and runs API calls.
#include "state/runtime.h"

#include <cuda_runtime_api.h>

#include <atomic>

#include "base/failure_log.h"
#include "device/early_start.h"
#include "device/stacks.h"
#include "memory/choose_allocator.h"

namespace cutocl::runtime {
namespace {

std::atomic<bool> has_explained_fork = false;

/// A launch that fails in a loop would otherwise flood the terminal.
void say_unless_repeated(const std::string &message) {
  static std::string &last = *new std::string;
  if (!message.empty() && message != last)
    say(last = message);
}

/// The most stack that a full block of any of their kernels needs.
size_t largest_stack_for(Modules &modules) {
  size_t largest = 0;
  for (const Module &module : modules.all())
    for (const module::Kernel &kernel : module.description.kernels)
      largest = std::max(largest, stack_bytes_for(kernel, kMaxBlockSize));
  return largest;
}

/// A parent that waits for its children keeps one of PoCL's threads busy, and so may they.
void ask_for_spare_threads(Modules &modules) {
  constexpr const char *kLeastThreads = "4";
  if (modules.any_kernel([](const Kernel &kernel) { return may_wait_for_children(&kernel); }))
    for (const char *setting : {"POCL_PTHREAD_MIN_THREADS", "POCL_CPU_MIN_CU_COUNT"})
      setenv(setting, kLeastThreads, /*overwrite=*/0);
}

/// Once a kernel has trapped, any call of the driver may be the first to fail.
Error cause_of(const Error &error) try {
  if (error.code == cudaErrorLaunchFailure || error.code == cudaErrorUnknown)
    for (const std::unique_ptr<Context> &context : runtime().contexts())
      if (context && context->device.quirks.has_real_traps &&
          context->monitor.sticky_error == cudaSuccess)
        context->monitor.check_faults();
  return error;
} catch (const Error &fault) {
  return fault;
}

}  // namespace

Runtime::Runtime()
    : Services([this] { return choose_allocator(device(0), modules.want_real_addresses()); }) {}

Runtime &runtime() {
  static Runtime &instance = *new Runtime;
  return instance;
}

const std::vector<Device> &Runtime::devices() {
  if (devices_.empty()) {
    before_driver_starts();
    EarlyStart early = take_early_start();
    early_context_ = std::move(early.context);
    ask_for_spare_threads(modules);
    const std::vector<Device> all =
        early.devices.empty() ? find_devices(largest_stack_for(modules)) : early.devices;
    for (const size_t index : choose_devices(all))
      devices_.push_back(all[index]);
    contexts_.resize(devices_.size());
    device_count = static_cast<int>(devices_.size());
    after_driver_starts();
  }
  return devices_;
}

const Device &Runtime::device(int ordinal) {
  require(static_cast<size_t>(ordinal) < devices().size(), cudaErrorInvalidDevice);
  return devices_[ordinal];
}

void Runtime::open(int ordinal) {
  const Device &wanted = device(ordinal);
  std::unique_ptr<Context> &context = contexts_[ordinal];
  context = std::make_unique<Context>(
      *this, wanted, ordinal, early_context_ ? std::move(early_context_) : make_context(wanted));
  if (environment("CUTOCL_BUILD_AHEAD") == "only") {
    say(concat("built ", context->programs.build_all(modules), " programs for '", wanted.name,
               "'"));
    std::_Exit(EXIT_SUCCESS);
  }
  const bool has_trials = context->programs.preload(modules);
  // Now, since each of these would delay a launch.
  if (context->launcher.chains.builder.preload() || has_trials)
    context->streams.legacy().enable_timing();
  if (context->launcher.chains.builder.is_on())
    context->monitor.backlog.start_timer();
  context->monitor.courier.wake();
}

Context &Runtime::context(int ordinal) {
  if (static_cast<size_t>(ordinal) >= contexts_.size() || !contexts_[ordinal])
    open(ordinal);
  Context *context = contexts_[ordinal].get();
  context->monitor.require_usable();
  context->is_retained_by_runtime |= !this_thread().is_in_driver_call;
  return *context;
}

void Runtime::reset(int ordinal) {
  device(ordinal);
  if (Context *context = contexts_[ordinal].get()) {
    context->drain();
    if (context->streams.may_still_run())
      memory.abandon_blocks(context->heap);
    memory.forget(context->heap);
    contexts_[ordinal].reset();
  }
}

void Runtime::drain() noexcept {
  for (const std::unique_ptr<Context> &context : contexts_)
    if (context)
      context->drain();
}

Stream &find_stream(cudaStream_t handle) {
  Runtime &state = runtime();
  if (!handle)
    handle = this_thread().default_stream;
  if (handle == cudaStreamPerThread || (!handle && state.per_thread_default_stream))
    return current_context().streams.per_thread();
  if (!handle || handle == cudaStreamLegacy)
    return current_context().streams.legacy();
  for (const std::unique_ptr<Context> &context : state.contexts()) {
    if (!context)
      continue;
    for (Stream &stream : context->streams)
      if (static_cast<void *>(&stream) == handle && !stream.is_destroyed) {
        context->monitor.require_usable();
        return stream;
      }
  }
  fail(cudaErrorInvalidResourceHandle);
}

cudaError_t run_call(const char *name, void (*body)(const void *), const void *closure) noexcept {
  ThreadState &thread = this_thread();
  if (const cudaError_t code = lockout()) {
    if (code == cudaErrorInitializationError && !has_explained_fork.exchange(true))
      say("a process that is forked after the first CUDA call cannot use the device");
    return thread.last_error = code;
  }
  const bool was_in_call = std::exchange(thread.is_in_call, true);
  thread.has_called = true;
  const std::lock_guard lock(runtime().mutex);
  const cudaError_t code = is_unloading() ? thread.last_error = cudaErrorCudartUnloading
                                          : run_nested_call(name, body, closure);
  thread.is_in_call = was_in_call;
  return code;
}

cudaError_t run_nested_call(const char *name, void (*body)(const void *),
                            const void *closure) noexcept {
  cudaError_t code = cudaSuccess;
  try {
    body(closure);
  } catch (const Error &thrown) {
    const Error error = cause_of(thrown);
    say_unless_repeated(error.message);
    log_failure(name, error);
    code = error.code;
  } catch (const std::bad_alloc &) {
    code = cudaErrorMemoryAllocation;
    log_failure(name, {code, {}});
  } catch (const std::exception &error) {
    say(concat(name, ": ", error.what()));
    code = cudaErrorOperatingSystem;
  }
  if (code != cudaSuccess)
    this_thread().last_error = code;
  if (is_logging())
    say(concat(name, " = ", cudaGetErrorName(code)));
  return code;
}

}  // namespace cutocl::runtime
