// All that lives on one device between its first use and cudaDeviceReset.
#pragma once

#include <deque>
#include <map>

#include "base/handles.h"
#include "device/device_context.h"
#include "device/stacks.h"
#include "launch/faults.h"
#include "launch/textures.h"
#include "launch/variables.h"
#include "memory/pool.h"
#include "memory/sharing.h"
#include "memory/staging.h"
#include "program/programs.h"
#include "queue/printing.h"
#include "queue/stream.h"

namespace cutocl::runtime {

class Context : public DeviceContext {
public:
  Context(const Device &device, int ordinal, ClContext handle);
  Context(const Context &) = delete;

  /// As in CUDA, a failed kernel makes every later call fail, until the device is reset.
  void require_usable() const;

  Stream &make_stream(unsigned flags);
  Stream &per_thread_stream();

  /// Runs `blocking`, which waits for the device, without the mutex.
  void wait(const std::function<void()> &blocking);
  /// The same for an event, which a fault may keep from ever completing.
  void await(const ClEvent &event);
  /// Whether the event's command has ended. Fails if it, or a kernel before it, ended badly.
  bool has_ended(cl_event event);
  /// Whether a wait could be for a host function, which may in turn be waiting for the caller.
  bool has_pending_functions() const;
  /// Fails if a kernel has, after printing what it left.
  void check_faults();
  /// Ends each query that finds work done: gives the host what kernels wrote, and reports faults.
  void collect();
  /// Ends each synchronising call, which also prints the kernels' output.
  void settle();
  /// Waits for every stream, then settles.
  void synchronize();
  /// The same, for a context that is going away, whatever errors it has.
  void drain() noexcept;
  /// Whether that would not have to wait.
  bool is_at_rest() noexcept;
  /// After a fault nothing waits for the streams, and one may be in the middle of a kernel.
  bool may_still_run();

  const int ordinal;
  const size_t stack_bytes = measure_stack(*this);
  cudaError_t sticky_error = cudaSuccess;
  bool is_retained_by_runtime = false;  // the runtime API has used it, and not only the driver's

  std::deque<Stream> streams;  // never shrinks, so a waiting thread's stream stays in place
  HandleTable<Event, cudaEvent_t> events;
  Pool pool;
  Staging staging;
  Programs programs;
  Variables variables;
  Textures textures;
  const std::shared_ptr<Faults> faults = std::make_shared<Faults>();
  Sharing sharing;
  Users host_writers;  // host functions, and copies to the host
  Printing printing;
  std::map<int, size_t> settings;  // hints that OpenCL has no use for, kept to be read back

private:
  void report_fault();

  std::map<pthread_t, Stream *> per_thread_streams_;
};

}  // namespace cutocl::runtime
