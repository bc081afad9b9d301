// Streams and events: in-order OpenCL queues, with CUDA's rules for the default stream.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/opencl.h"

namespace cutocl::runtime {

class Context;
class HostTasks;
struct Capture;
struct Node;

/// A place in a capture: the nodes on which whatever comes next depends.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  std::vector<Node *> frontier;
};

class Stream {
public:
  Stream(Context &context, unsigned number);

  /// Makes later commands wait for other streams' work so far, as the default stream demands.
  void order();
  /// Orders and counts the next command, and returns the queue for it.
  cl_command_queue begin();
  /// Has the device start on what is queued.
  void flush() { CUTOCL_CALL(clFlush, queue_); }
  /// The same after a launch or a fill, where that is needed.
  void start();
  /// An event that completes with all work so far.
  ClEvent record();
  /// Gives later events their times. That adds a little to the cost of each command, so it starts
  /// off.
  void enable_timing();
  /// Holds later work back until `event`, which belongs to `owner`, completes.
  void wait_for(const ClEvent &event, const Context &owner);
  /// Runs `task` on another thread after all work so far, and before any later work.
  void call(std::function<void(cudaError_t)> task);
  /// Runs `command`, which blocks until its work on the queue is done, without the mutex.
  void run_blocking(const std::function<void(cl_command_queue)> &command);

  /// Waits for the work in this queue.
  void finish();
  /// The same, keeping the mutex, for a caller in the middle of changing something.
  void finish_locked();
  bool is_idle();

  Context &context;
  const unsigned number;  // 0 is the legacy default stream
  unsigned flags = cudaStreamDefault;
  bool is_destroyed = false;  // its work goes on, and its queue is used again once idle
  CapturePoint capturing;

private:
  bool is_busy() const { return finished_ != submitted_; }
  ClEvent mark();
  void enqueue_barrier(const ClEvent &event);
  void order_after(Stream &other, std::uint64_t &seen);

  ClQueue queue_;
  ClQueue untimed_queue_;  // once it is replaced, since another thread may be waiting on it
  // Commands are counted, so that streams wait for each other only when there is new work.
  std::uint64_t submitted_ = 0, finished_ = 0;
  std::uint64_t seen_of_legacy_ = 0, seen_by_legacy_ = 0;
  std::uint64_t last_barrier_ = 0;
  ClEvent last_mark_;
  std::uint64_t marked_ = 0;
  std::shared_ptr<HostTasks> tasks_;
};

struct Event {
  Context *context = nullptr;
  unsigned flags = cudaEventDefault;
  ClEvent recorded;
  CapturePoint captured;
};

/// The stream that a handle stands for; the special handles refer to the current device.
Stream &find_stream(cudaStream_t handle);

}  // namespace cutocl::runtime
