// A stream: an in-order OpenCL queue, with CUDA's rules for the default stream.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "queue/capture_point.h"
#include "queue/host_tasks.h"
#include "queue/monitor.h"
#include "queue/profile.h"

namespace cutocl::runtime {

class Stream {
public:
  /// `siblings` are all the device's streams, of which this is to be the one at `number`.
  Stream(const DeviceContext &context, Monitor &monitor, Profile &profile,
         std::deque<Stream> &siblings, unsigned number);

  /// Makes later commands wait for other streams' work so far, as the default stream demands.
  void order();
  /// For a use of the legacy stream, which would wait for every blocking stream: spoils their
  /// captures, and fails if there are any.
  void forbid_blocking_captures();
  /// Orders and counts the next command, and returns the queue for it.
  cl_command_queue begin();
  /// The same for a launch, which must go to the courier or else wait for that to catch up.
  cl_command_queue begin_launch();
  /// The same in three steps, for a command that is kept in the backlog. The first orders it, and
  /// returns false if it cannot be kept.
  bool admit_to_backlog();
  void count_command() { ++submitted_; }
  cl_command_queue queue_for_launch();
  cl_command_queue queue();
  /// The commands since the stream was last seen to be idle.
  std::uint64_t in_flight() const { return submitted_ - finished_; }
  /// Has the device start on what is queued.
  void flush() { CUTOCL_CALL(clFlush, queue()); }
  /// The same after a launch or a fill, where that is needed.
  void start();
  /// An event that completes with all work so far.
  ClEvent record();
  /// The same, without counting as a command that other streams must wait for.
  ClEvent mark();
  /// Gives later events their times. That adds a little to the cost of each command, so it starts
  /// off.
  void enable_timing();
  bool is_profiled() const { return profile_.is_wanted(); }
  /// Where the next command should put its event for the profile; null when none is wanted.
  cl_event *track(const char *category, std::string_view name) {
    return profile_.track(monitor.ordinal, number, category, name);
  }
  /// Holds later work back until `event` completes. `faults` are those of the event's device.
  void wait_for(const ClEvent &event, const std::shared_ptr<Faults> &faults);
  /// Runs `task` on another thread after all work so far, and before any later work.
  void queue_task(std::function<void(cudaError_t)> task);
  /// The same for a function of the program's, which comes after what kernels have printed.
  void call(std::function<void(cudaError_t)> function);
  /// Holds later work back for the task that runs the last kernel's children. That starts early,
  /// and gets the event of the kernel's end. It takes the mutex, so no thread that keeps that may
  /// wait for this stream.
  void accompany(std::function<void(const ClEvent &)> task);
  /// Runs `command`, which blocks until its work on the queue is done, without the mutex.
  void run_blocking(const std::function<void(cl_command_queue)> &command);

  /// Waits for the work in this queue.
  void finish();
  /// The same, keeping the mutex, for a caller in the middle of changing something.
  void finish_locked();
  bool is_idle();

  /// A command is being queued that changes the host's memory, which mirrors must then follow.
  void note_write_to_host();
  /// Whether there has been such a command since the last call.
  bool take_write_to_host() { return std::exchange(has_write_to_host_, false); }
  /// Changes with each command after which the host's memory may differ: those, and all waits.
  std::uint64_t host_epoch() const { return host_epoch_; }
  /// The last command is a kernel that may fail, so the next must wait until that is known.
  void note_may_fail() { unchecked_ = submitted_; }
  /// The fault record has been read since the stream was last seen to make progress.
  void note_faults_checked();
  /// Waits until no fault could keep the next command from running, for a caller that will block
  /// in the driver. Without `may_unlock` it keeps the mutex.
  void clear_the_way(bool may_unlock = true);
  /// After a fault, whether it has work that is neither done nor behind a gate of its own.
  bool may_still_run();
  bool has_pending_functions() const { return functions_.use_count() > 1; }
  bool has_pending_children() const { return families_.use_count() > 1; }

  const DeviceContext &context;
  Monitor &monitor;
  const unsigned number;  // 0 is the legacy default stream
  unsigned flags = cudaStreamDefault;
  unsigned long long id = 0;  // unique in the process, from the first time that it is asked for
  std::map<cudaStreamAttrID, cudaStreamAttrValue> attributes;  // only kept to be read back
  bool is_destroyed = false;  // its work goes on, and its queue is used again once idle
  CapturePoint capturing;
  bool runs_children = false;     // of another stream's kernels
  cl_mem launch_queue = nullptr;  // for the next kernel that launches

private:
  bool is_busy() const { return finished_ != submitted_; }
  void enqueue_barrier(const ClEvent &event);
  void add_task(HostTasks::Task task);
  void order_after(Stream &other, std::uint64_t &seen);

  Profile &profile_;
  std::deque<Stream> &siblings_;
  ClQueue queue_;          // see queue()
  ClQueue untimed_queue_;  // once it is replaced, since another thread may be waiting on it
  // Commands are counted, so that streams wait for each other only when there is new work.
  std::uint64_t submitted_ = 0, finished_ = 0;
  std::uint64_t seen_of_legacy_ = 0, seen_by_legacy_ = 0;
  std::uint64_t last_barrier_ = 0;
  std::uint64_t unchecked_ = 0;  // the last command after which there may be a fault, or 0
  std::uint64_t host_epoch_ = 0;
  bool has_write_to_host_ = false;
  ClEvent last_mark_;
  std::uint64_t marked_ = 0;
  std::shared_ptr<HostTasks> tasks_;
  const std::shared_ptr<int> functions_ = std::make_shared<int>();  // each pending one holds it
  const std::shared_ptr<int> families_ = std::make_shared<int>();   // likewise
};

}  // namespace cutocl::runtime
