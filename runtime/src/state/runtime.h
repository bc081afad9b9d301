// The state of the whole process, and the frame in which every API call runs.
#pragma once

#include <memory>

#include "base/ending.h"
#include "base/thread_state.h"
#include "state/context.h"

namespace cutocl::runtime {

class Runtime : public Services {
public:
  Runtime();

  /// The CUDA devices. The first call starts OpenCL.
  const std::vector<Device> &devices();
  const Device &device(int ordinal);
  /// The device's context, made on first use. Fails if an earlier error has ruined it.
  Context &context(int ordinal);
  /// Null for a device that is not in use.
  const std::vector<std::unique_ptr<Context>> &contexts() const { return contexts_; }
  /// Destroys the device's context, and all that lives in it.
  void reset(int ordinal);
  /// Waits for every device, whatever errors they have.
  void drain() noexcept;

  bool per_thread_default_stream = false;

private:
  void open(int ordinal);

  std::vector<Device> devices_;
  ClContext early_context_;  // for the only device, until that is first used
  std::vector<std::unique_ptr<Context>> contexts_;
};

/// Never destroyed, for the sake of calls from static destructors.
Runtime &runtime();

inline Context &current_context() {
  ThreadState &thread = this_thread();
  Context &context = runtime().context(thread.device);
  thread.has_used_device = true;
  return context;
}

inline Context &context_of(const Stream &stream) {
  return *runtime().contexts()[stream.monitor.ordinal];
}

/// The allocation must have one.
inline Context &owner_of(const Allocation &allocation) {
  return *runtime().contexts()[allocation.owner->ordinal()];
}

/// The stream that a handle stands for; the special handles refer to the current device.
Stream &find_stream(cudaStream_t handle);

/// Runs `body(closure)` under the mutex, and turns what it throws into the thread's last error.
cudaError_t run_call(const char *name, void (*body)(const void *), const void *closure) noexcept;
/// The same, for a call that is made from within another, which holds the mutex.
cudaError_t run_nested_call(const char *name, void (*body)(const void *),
                            const void *closure) noexcept;

/// The frame of an API call.
template <class Body> cudaError_t api(const Body &body, const char *name = __builtin_FUNCTION()) {
  return run_call(
      name, [](const void *closure) { (*static_cast<const Body *>(closure))(); }, &body);
}

/// The frame of a call that frees something. Once the process is ending, there is nothing to do.
template <class Body>
cudaError_t releasing_api(const Body &body, const char *name = __builtin_FUNCTION()) {
  return is_unloading() || is_leaving_work() ? cudaSuccess : api(body, name);
}

/// The frame of a query. "Not ready" is an answer, so it does not become the last error.
template <class Body>
cudaError_t querying_api(const Body &is_ready, const char *name = __builtin_FUNCTION()) {
  bool ready = false;
  const cudaError_t error = api([&] { ready = is_ready(); }, name);
  return error == cudaSuccess && !ready ? cudaErrorNotReady : error;
}

}  // namespace cutocl::runtime
