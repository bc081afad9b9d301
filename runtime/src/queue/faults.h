// Finds the failed asserts and traps that kernels leave in the fault record.
//
// OpenCL cannot take back a queued command, and PoCL 3.1 aborts if one is cancelled. So what
// follows a kernel that may fail is queued behind a gate, which stays shut if it does. Any wait
// that such a gate could hold up must go through await(). Any thread may call these.
#pragma once

#include <cutocl/fault.h>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>

#include "device/device.h"
#include "queue/mailbox.h"

namespace cutocl::runtime {

class Faults : public std::enable_shared_from_this<Faults> {
public:
  /// The record, for a kernel that is being queued. It needs the runtime's mutex.
  cl_mem watch(const DeviceContext &context);
  bool is_watching() const;
  /// All such kernels have ended, and poll() has found nothing since.
  void stop_watching();

  /// A kernel that may call grid_group::sync is being launched without cooperation. It needs the
  /// runtime's mutex.
  void note_uncooperative(const std::string &kernel) { uncooperative_.insert(kernel); }

  /// Reads the record. Returns the error of the first fault, now and ever after, or cudaSuccess.
  cudaError_t poll();
  /// The same without reading.
  cudaError_t known() const;
  /// Makes a fault of work that the runtime could not run, and whose cause it has given already.
  void raise(cudaError_t error);
  /// Waits until the event is complete or a fault is known. Returns OpenCL's status.
  cl_int await(cl_event event);
  /// Prints the fault as CUDA does, and fails with its error.
  [[noreturn]] void report(const std::string &device_name) const;

  /// Lives for as long as a gate is shut.
  std::shared_ptr<void> count_gate();
  bool has_gates() const;

private:
  cutoclFault read() const;

  std::optional<Mailbox> record_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  bool is_watching_ = false, is_raised_ = false;
  cutoclFault fault_ = {};
  unsigned gates_ = 0;
  std::set<std::string> uncooperative_;
};

}  // namespace cutocl::runtime
