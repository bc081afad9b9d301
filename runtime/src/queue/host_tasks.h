// Runs the host's part of one stream's work, in order, on a thread that lives while there is any.
// OpenCL's own callbacks will not do: they must not block, and have no order.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "queue/faults.h"

namespace cutocl::runtime {

class HostTasks : public std::enable_shared_from_this<HostTasks> {
public:
  struct Task {
    ClEvent ready;
    std::function<void(cudaError_t)> run;  // is told whether the work before it has failed
    ClEvent gate;                          // a user event, which holds the later work back
    std::shared_ptr<void> count;           // of the gate
    /// If set, it runs first and gets `ready`. It may wait for the device, and raise a fault.
    std::function<void(const ClEvent &)> prelude;
  };

  explicit HostTasks(std::shared_ptr<Faults> faults) : faults_(std::move(faults)) {}

  void add(Task task);
  /// Whether the stream has reached a gate that will never open.
  bool is_shut() const { return is_shut_; }

private:
  void work();
  cudaError_t await_turn(const Task &task);

  const std::shared_ptr<Faults> faults_;
  std::mutex mutex_;
  std::deque<Task> tasks_;
  bool has_worker_ = false;
  std::atomic<bool> is_shut_ = false;
};

}  // namespace cutocl::runtime
