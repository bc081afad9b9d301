// Waits for one device, and notices and reports its failure.
#pragma once

#include "queue/backlog.h"
#include "queue/courier.h"
#include "queue/faults.h"
#include "queue/output.h"

namespace cutocl::runtime {

class Monitor {
public:
  /// `mutex` is the runtime's, which every caller holds. `rescue` runs once, before a fault is
  /// reported.
  Monitor(const Device &device, int ordinal, std::mutex &mutex, std::function<void()> rescue)
      : ordinal(ordinal), courier(device), backlog(mutex), device_(device), mutex_(mutex),
        rescue_(std::move(rescue)) {}

  /// As in CUDA, a failed kernel makes every later call fail, until the device is reset.
  void require_usable() const;

  /// Returns once the driver has the launches that the courier has taken. Fails if it refused one.
  void catch_up();
  /// The same with those of the backlog, before any command other than a launch.
  void submit_launches();

  /// Runs `blocking`, which waits for the device, without the mutex.
  void wait(const std::function<void()> &blocking);
  /// The same for an event, which a fault may keep from ever completing.
  void await(const ClEvent &event);
  /// Whether the event's command has ended. Fails if it, or a kernel before it, ended badly.
  bool has_ended(cl_event event);
  /// Fails if a kernel has, after printing what it left.
  void check_faults();

  const int ordinal;  // the device's number in CUDA's calls
  cudaError_t sticky_error = cudaSuccess;
  const std::shared_ptr<Faults> faults = std::make_shared<Faults>();
  Output output;
  Courier courier;
  Backlog backlog;  // whose thread may post errands

private:
  void report_fault();
  /// For the driver's error about work that the program takes to be done or under way.
  void blame_kernels(Error &error);

  const Device &device_;
  std::mutex &mutex_;
  const std::function<void()> rescue_;
};

}  // namespace cutocl::runtime
