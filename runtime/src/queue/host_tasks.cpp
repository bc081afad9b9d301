// The thread behind a stream's host functions.
#include "queue/host_tasks.h"

#include <thread>

#include "base/thread_state.h"

namespace cutocl::runtime {

void HostTasks::add(Task task) {
  const std::lock_guard lock(mutex_);
  if (!has_worker_)
    std::thread([self = shared_from_this()] { self->work(); }).detach();
  has_worker_ = true;
  tasks_.push_back(std::move(task));
}

cudaError_t HostTasks::await_turn(const Task &task) try {
  const bool is_ready = faults_->await(task.ready) == CL_SUCCESS;
  const cudaError_t fault = faults_->poll();
  if (fault != cudaSuccess && is_ready && is_complete(task.ready))
    is_shut_ = true;
  return fault != cudaSuccess || is_ready ? fault : cudaErrorLaunchFailure;
} catch (const Error &) {
  return cudaErrorLaunchFailure;
}

void HostTasks::work() {
  std::unique_lock lock(mutex_);
  while (!tasks_.empty()) {
    std::optional<Task> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    this_thread().runs_host_functions = false;
    if (task->prelude)
      std::exchange(task->prelude, {})(task->ready);
    this_thread().runs_host_functions = true;
    const cudaError_t status = await_turn(*task);
    const bool has_faulted = status != cudaSuccess && faults_->known() != cudaSuccess;
    task->run(status);
    task->run = {};  // what it holds must be gone before anyone learns that it has run
    if (!has_faulted)
      clSetUserEventStatus(task->gate, CL_COMPLETE);
    task.reset();
    lock.lock();
  }
  has_worker_ = false;
}

}  // namespace cutocl::runtime
