// Starts and ends the runtime, and runs API calls.
#include "core/runtime.h"

#include <cuda_runtime_api.h>
#include <unistd.h>

#include <cstdlib>

#include "core/early_start.h"

namespace cutocl::runtime {
namespace {

/// The process that started OpenCL. A forked child has none of the driver's threads to wait for.
pid_t opencl_process = 0;

void drain_at_exit() {
  const std::lock_guard lock(runtime().mutex);
  take_early_start();  // the driver must not be starting while it is unloaded
  if (opencl_process == getpid())
    runtime().drain();
}

/// Registered after the driver's own exit handlers, so it runs before them.
void unload() {
  drain_at_exit();
  const std::lock_guard lock(runtime().mutex);
  if (opencl_process == getpid())
    runtime().profile.write();
  runtime().is_unloading = true;
}

/// PoCL compiles in the background, with static objects that are destroyed even before `unload`.
/// Only the main thread's thread-local objects are destroyed earlier still.
__attribute__((constructor)) void drain_before_static_destructors() {
  struct Guard {
    ~Guard() { drain_at_exit(); }
  };
  static thread_local const Guard guard;
}

/// A launch that fails in a loop would otherwise flood the terminal.
void say_unless_repeated(const std::string &message) {
  static std::string &last = *new std::string;
  if (!message.empty() && message != last)
    say(last = message);
}

}  // namespace

ThreadState &this_thread() {
  static thread_local ThreadState state;
  return state;
}

Runtime &runtime() {
  static Runtime &instance = *new Runtime;
  return instance;
}

const std::vector<Device> &Runtime::devices() {
  require(!is_unloading, cudaErrorCudartUnloading);
  if (devices_.empty()) {
    EarlyStart early = take_early_start();
    early_context_ = std::move(early.context);
    const std::vector<Device> all = early.devices.empty() ? find_devices() : early.devices;
    for (const size_t index : choose_devices(all))
      devices_.push_back(all[index]);
    contexts_.resize(devices_.size());
    opencl_process = getpid();
    std::atexit(unload);
  }
  return devices_;
}

const Device &Runtime::device(int ordinal) {
  require(static_cast<size_t>(ordinal) < devices().size(), cudaErrorInvalidDevice);
  return devices_[ordinal];
}

Context &Runtime::context(int ordinal) {
  const Device &wanted = device(ordinal);
  std::unique_ptr<Context> &context = contexts_[ordinal];
  if (!context) {
    context = std::make_unique<Context>(
        wanted, ordinal, early_context_ ? std::move(early_context_) : make_context(wanted));
    if (context->programs.preload())
      context->streams.front().enable_timing();  // now, since that would delay a launch
  }
  context->require_usable();
  return *context;
}

void Runtime::reset(int ordinal) {
  device(ordinal);
  if (Context *context = contexts_[ordinal].get()) {
    context->drain();
    memory.forget(*context);
    contexts_[ordinal].reset();
  }
}

void Runtime::drain() noexcept {
  for (const std::unique_ptr<Context> &context : contexts_)
    if (context && !is_unloading)
      context->drain();
}

cudaError_t run_call(const char *name, void (*body)(const void *), const void *closure) noexcept {
  const std::lock_guard lock(runtime().mutex);
  return run_nested_call(name, body, closure);
}

cudaError_t run_nested_call(const char *name, void (*body)(const void *),
                            const void *closure) noexcept {
  cudaError_t code = cudaSuccess;
  try {
    body(closure);
  } catch (const Error &error) {
    say_unless_repeated(error.message);
    code = error.code;
  } catch (const std::bad_alloc &) {
    code = cudaErrorMemoryAllocation;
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
