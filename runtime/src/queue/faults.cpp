// Reads the fault record back from the device, and wakes those who wait in vain.
#include "queue/faults.h"

#include <cstdio>
#include <cstring>
#include <thread>

namespace cutocl::runtime {

cl_mem Faults::watch(const DeviceContext &context) {
  const std::lock_guard lock(mutex_);
  if (!record_) {
    try {
      record_.emplace(context, sizeof fault_).write(sizeof fault_, &fault_);
    } catch (...) {
      record_.reset();
      throw;
    }
  }
  is_watching_ = true;
  return record_->buffer();
}

bool Faults::is_watching() const {
  const std::lock_guard lock(mutex_);
  return is_watching_;
}

void Faults::stop_watching() {
  const std::lock_guard lock(mutex_);
  is_watching_ = false;
}

cutoclFault Faults::read() const {
  cutoclFault fault = {};
  record_->read(0, sizeof fault, &fault);
  return fault;
}

cudaError_t Faults::poll() {
  if (!is_watching() || known() != cudaSuccess)
    return known();
  cutoclFault found = read(), earlier = {};
  // A thread of another stream may still be filling it in.
  while (found.error && std::memcmp(&found, &earlier, sizeof found) != 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    earlier = std::exchange(found, read());
  }
  const std::lock_guard lock(mutex_);
  if (found.error && !fault_.error) {
    fault_ = found;
    changed_.notify_all();
  }
  return static_cast<cudaError_t>(fault_.error);
}

cudaError_t Faults::known() const {
  const std::lock_guard lock(mutex_);
  return static_cast<cudaError_t>(fault_.error);
}

void Faults::raise(cudaError_t error) {
  const std::lock_guard lock(mutex_);
  if (fault_.error)
    return;
  fault_.error = error;
  is_raised_ = true;
  changed_.notify_all();
}

cl_int Faults::await(cl_event event) {
  if (!has_gates())
    return clWaitForEvents(1, &event);
  struct Wait {
    std::shared_ptr<Faults> faults;
    std::optional<cl_int> status;
  };
  using Shared = std::shared_ptr<Wait>;
  const auto wake = [](cl_event, cl_int status, void *data) {
    const std::unique_ptr<Shared> own(static_cast<Shared *>(data));
    Faults &faults = *(*own)->faults;
    const std::lock_guard lock(faults.mutex_);
    (*own)->status = status;
    faults.changed_.notify_all();
  };
  const Shared wait = std::make_shared<Wait>(Wait{shared_from_this()});
  auto *callbacks = new Shared(wait);
  if (const cl_int status = clSetEventCallback(event, CL_COMPLETE, wake, callbacks)) {
    delete callbacks;
    return status;
  }
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return wait->status || fault_.error; });
  return wait->status.value_or(CL_SUCCESS);
}

void Faults::report(const std::string &device_name) const {
  const cudaError_t error = known();  // after which the record never changes
  require(!is_raised_, error);
  if (error == cudaErrorLaunchFailure && fault_.line == CUTOCL_FAULT_GRID_SYNC) {
    std::string kernels;
    for (const std::string &name : uncooperative_)
      kernels += concat(kernels.empty() ? "'" : " or '", name, "'");
    fail(error, concat(kernels, " called grid_group::sync in an ordinary launch on '", device_name,
                       "'; launch it with cudaLaunchCooperativeKernel"));
  }
  if (error == cudaErrorLaunchFailure && fault_.line == CUTOCL_FAULT_NO_TARGET)
    fail(error, concat("a virtual or indirect call found no target on '", device_name,
                       "'; construct the object or take the address in device code, with "
                       "-rdc=true if that is in another file"));
  if (error == cudaErrorHardwareStackError)
    fail(error,
         concat("the recursion of '",
                std::string_view(fault_.function, strnlen(fault_.function, sizeof fault_.function)),
                "' overflowed its stack on '", device_name,
                "'; raise cudaLimitStackSize with cudaDeviceSetLimit"));
  if (error != cudaErrorAssert)
    fail(error, concat("a kernel trapped on '", device_name, "'"));
  const cutoclFault &fault = fault_;
  std::fprintf(stderr,
               "%.*s:%u: %.*s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%.*s` failed.\n",
               int{sizeof fault.file}, fault.file, fault.line, int{sizeof fault.function},
               fault.function, fault.block[0], fault.block[1], fault.block[2], fault.thread[0],
               fault.thread[1], fault.thread[2], int{sizeof fault.text}, fault.text);
  fail(error);
}

std::shared_ptr<void> Faults::count_gate() {
  const std::lock_guard lock(mutex_);
  ++gates_;
  return {nullptr, [self = shared_from_this()](void *) {
            const std::lock_guard lock(self->mutex_);
            --self->gates_;
          }};
}

bool Faults::has_gates() const {
  const std::lock_guard lock(mutex_);
  return fault_.error || (gates_ > 0 && is_watching_);
}

}  // namespace cutocl::runtime
