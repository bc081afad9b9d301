// Turns a failed wait or a filled fault record into the device's sticky error.
#include "queue/monitor.h"

#include "base/ending.h"
#include "base/thread_state.h"

namespace cutocl::runtime {
namespace {

/// Lets other threads call the runtime for as long as it lives.
class Unlocked {
public:
  explicit Unlocked(std::mutex &mutex) : mutex_(mutex) { mutex_.unlock(); }
  Unlocked(const Unlocked &) = delete;
  ~Unlocked() { mutex_.lock(); }

private:
  std::mutex &mutex_;
};

}  // namespace

void Monitor::require_usable() const {
  require(!is_unloading(), cudaErrorCudartUnloading);
  require(sticky_error == cudaSuccess, sticky_error);
}

void Monitor::blame_kernels(Error &error) {
  if (device_.quirks.has_real_traps)
    check_faults();
  if (error.code != cudaErrorMemoryAllocation) {
    sticky_error = error.code = cudaErrorLaunchFailure;
    error.message += concat(" on '", device_.name,
                            "'; a kernel may have made a bad access, "
                            "which 'cutocl check' can find");
  }
}

void Monitor::catch_up() try {
  check("clEnqueueNDRangeKernel", courier.catch_up());
} catch (Error &error) {
  blame_kernels(error);
  throw;
}

void Monitor::submit_launches() {
  backlog.submit();
  courier.end_burst();
  catch_up();
}

void Monitor::wait(const std::function<void()> &blocking) {
  // The stream that it waits for may be waiting for it.
  require(!this_thread().runs_host_functions, cudaErrorNotPermitted);
  submit_launches();
  output.release();
  try {
    const Unlocked unlocked(mutex_);
    blocking();
  } catch (Error &error) {
    blame_kernels(error);
    throw;
  }
}

void Monitor::await(const ClEvent &event) {
  wait([&] { check("clWaitForEvents", faults->await(event)); });
  report_fault();
}

bool Monitor::has_ended(cl_event event) {
  output.release();
  report_fault();
  try {
    return is_complete(event);
  } catch (const Error &) {
    if (device_.quirks.has_real_traps)
      check_faults();
    throw;
  }
}

void Monitor::report_fault() {
  if (faults->known() == cudaSuccess)
    return;
  require(sticky_error == cudaSuccess, sticky_error);  // a fault is described once
  sticky_error = faults->known();
  output.printer()();
  rescue_();
  faults->report(device_.name);
}

void Monitor::check_faults() {
  faults->poll();
  report_fault();
}

}  // namespace cutocl::runtime
