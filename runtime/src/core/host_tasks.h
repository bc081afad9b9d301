// Runs the host functions of one stream, in order, on a thread that lives while there are any.
// OpenCL's own callbacks will not do: they must not block, and have no order.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "core/opencl.h"

namespace cutocl::runtime {

class HostTasks : public std::enable_shared_from_this<HostTasks> {
public:
  struct Task {
    ClEvent ready;
    std::function<void(cudaError_t)> run;
    ClEvent done;  // a user event
  };

  void add(Task task);

private:
  void work();

  std::mutex mutex_;
  std::deque<Task> tasks_;
  bool has_worker_ = false;
};

}  // namespace cutocl::runtime
