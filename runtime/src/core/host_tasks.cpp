// The thread behind a stream's host functions.
#include "core/host_tasks.h"

#include <thread>

namespace cutocl::runtime {

void HostTasks::add(Task task) {
  const std::lock_guard lock(mutex_);
  if (!has_worker_)
    std::thread([self = shared_from_this()] { self->work(); }).detach();
  has_worker_ = true;
  tasks_.push_back(std::move(task));
}

void HostTasks::work() {
  std::unique_lock lock(mutex_);
  while (!tasks_.empty()) {
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    const bool is_ready = clWaitForEvents(1, task.ready.list()) == CL_SUCCESS;
    task.run(is_ready ? cudaSuccess : cudaErrorLaunchFailure);
    clSetUserEventStatus(task.done, CL_COMPLETE);
    lock.lock();
  }
  has_worker_ = false;
}

}  // namespace cutocl::runtime
