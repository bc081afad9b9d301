// Orders and waits for the work of a stream.
#include "queue/stream.h"

#include <algorithm>

namespace cutocl::runtime {

Stream::Stream(const DeviceContext &context, Monitor &monitor, Profile &profile,
               std::deque<Stream> &siblings, unsigned number)
    : context(context), monitor(monitor), number(number), profile_(profile), siblings_(siblings),
      queue_(context.make_queue()) {
  if (profile.is_wanted())
    enable_timing();
}

cl_command_queue Stream::queue_for_launch() {
  monitor.backlog.submit();
  return queue_;
}

cl_command_queue Stream::queue() {
  monitor.submit_launches();
  return queue_;
}

void Stream::enable_timing() {
  if (untimed_queue_)
    return;
  ClQueue timed = context.make_queue(/*is_timed=*/true);
  if (is_busy()) {
    CUTOCL_CALL(clEnqueueBarrierWithWaitList, timed, 1, mark().list(), nullptr);
    last_barrier_ = ++submitted_;
  }
  untimed_queue_ = std::exchange(queue_, std::move(timed));
}

ClEvent Stream::mark() {
  if (marked_ != submitted_ || !last_mark_) {
    ClEvent marker;
    CUTOCL_CALL(clEnqueueMarkerWithWaitList, queue(), 0, nullptr, marker.out());
    flush();  // another queue may wait only for an event that has been flushed
    last_mark_ = std::move(marker);
    marked_ = submitted_;
  }
  return last_mark_;
}

void Stream::enqueue_barrier(const ClEvent &event) {
  CUTOCL_CALL(clEnqueueBarrierWithWaitList, queue(), 1, event.list(), nullptr);
  last_barrier_ = ++submitted_;
  ++host_epoch_;
}

void Stream::start() {
  // A flush adds a fifth to the cost of a launch.
  if (finished_ < last_barrier_ || !context.device.quirks.starts_without_flush)
    if (!monitor.courier.post_flush(queue_for_launch()))
      CUTOCL_CALL(clFlush, queue_);
}

void Stream::forbid_blocking_captures() {
  bool has_found = false;
  for (const Stream &other : siblings_)
    if (other.capturing.capture && !(other.flags & cudaStreamNonBlocking))
      has_found = other.capturing.capture->is_invalidated = true;
  require(!has_found, cudaErrorStreamCaptureImplicit);
}

void Stream::order_after(Stream &other, std::uint64_t &seen) {
  if (&other == this || ((flags | other.flags) & cudaStreamNonBlocking))
    return;
  if (other.capturing.capture)
    forbid_blocking_captures();
  if (other.is_busy() && seen != other.submitted_)
    enqueue_barrier(other.mark());
  if (other.unchecked_ > seen)
    unchecked_ = std::max<std::uint64_t>(submitted_, 1);
  seen = other.submitted_;
}

void Stream::order() {
  if (number == 0)
    for (Stream &other : siblings_)
      order_after(other, other.seen_by_legacy_);
  else
    order_after(siblings_.front(), seen_of_legacy_);
}

cl_command_queue Stream::begin() {
  begin_launch();
  return queue();
}

cl_command_queue Stream::begin_launch() {
  order();
  if (unchecked_ != 0 && is_idle()) {
    monitor.check_faults();
    unchecked_ = 0;
  } else if (unchecked_ != 0) {
    queue_task([](cudaError_t) {});
  }
  cl_command_queue ready = queue_for_launch();
  count_command();
  return ready;
}

bool Stream::admit_to_backlog() {
  order();
  return unchecked_ == 0;
}

ClEvent Stream::record() {
  order();
  ++submitted_;
  return mark();
}

void Stream::wait_for(const ClEvent &event, const std::shared_ptr<Faults> &faults) {
  if (faults != monitor.faults) {  // OpenCL's events do not cross contexts
    queue_task([event, faults](cudaError_t) { faults->await(event); });
    return note_write_to_host();
  }
  order();
  enqueue_barrier(event);
  if (monitor.faults->is_watching() && !context.device.quirks.has_real_traps)
    note_may_fail();
}

void Stream::queue_task(std::function<void(cudaError_t)> task) {
  add_task({.run = std::move(task)});
}

void Stream::add_task(HostTasks::Task task) {
  monitor.output.release();
  if (!tasks_)
    tasks_ = std::make_shared<HostTasks>(monitor.faults);
  task.ready = record();
  const ClEvent gate(CUTOCL_MAKE(clCreateUserEvent, context.handle));
  try {
    enqueue_barrier(gate);
    task.gate = gate;
    task.count = monitor.faults->count_gate();
    tasks_->add(std::move(task));
  } catch (...) {
    clSetUserEventStatus(gate, CL_COMPLETE);  // or the stream would wait for ever
    throw;
  }
  unchecked_ = 0;  // each task looks for faults
}

void Stream::call(std::function<void(cudaError_t)> function) {
  queue_task([function = std::move(function), print = monitor.output.printer(),
              pending = functions_](cudaError_t status) {
    print();
    function(status);
  });
  note_write_to_host();
}

void Stream::accompany(std::function<void(const ClEvent &)> task) {
  add_task({.run = [pending = families_](cudaError_t) {}, .prelude = std::move(task)});
  note_write_to_host();  // as any of them may
}

void Stream::note_write_to_host() {
  has_write_to_host_ = true;
  ++host_epoch_;
}

void Stream::note_faults_checked() {
  if (unchecked_ <= finished_)
    unchecked_ = 0;
}

void Stream::clear_the_way(bool may_unlock) {
  order();
  while (unchecked_ != 0 || (is_busy() && monitor.faults->has_gates())) {
    may_unlock ? finish() : finish_locked();
    monitor.check_faults();
    unchecked_ = is_busy() ? unchecked_ : 0;
    order();
  }
}

bool Stream::may_still_run() {
  return is_busy() && !(tasks_ && tasks_->is_shut()) && !is_complete(mark());
}

void Stream::run_blocking(const std::function<void(cl_command_queue)> &command) {
  clear_the_way();
  cl_command_queue own = begin();
  const std::uint64_t target = submitted_;
  monitor.wait([&] { command(own); });
  finished_ = std::max(finished_, target);
}

void Stream::finish() {
  if (!is_busy())
    return;
  const std::uint64_t target = submitted_;
  cl_command_queue own = queue();
  if (monitor.faults->is_watching())
    monitor.await(mark());
  else
    monitor.wait([&] { CUTOCL_CALL(clFinish, own); });
  finished_ = std::max(finished_, target);
}

void Stream::finish_locked() {
  if (!is_busy())
    return;
  monitor.output.release();
  if (monitor.faults->is_watching()) {
    const cl_int status = monitor.faults->await(mark());
    monitor.check_faults();
    check("clWaitForEvents", status);
  } else {
    CUTOCL_CALL(clFinish, queue());
  }
  finished_ = submitted_;
}

bool Stream::is_idle() {
  if (!is_busy())
    return true;
  if (monitor.has_ended(mark()))
    finished_ = submitted_;
  return !is_busy();
}

}  // namespace cutocl::runtime
