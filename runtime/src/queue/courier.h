// Takes a device's launches to the driver on another thread while they come in a burst, so that the
// program prepares the next meanwhile.
#pragma once

#include <atomic>
#include <thread>
#include <utility>

#include "base/errand.h"
#include "device/device.h"

namespace cutocl::runtime {

/// Every caller holds the runtime's mutex, which the thread never takes.
class Courier {
public:
  /// Fails if CUTOCL_COURIER has an unknown value.
  explicit Courier(const Device &device);
  Courier(const Courier &) = delete;
  ~Courier();

  /// Its thread must be asleep or not yet started. Starting it would delay the first burst.
  void wake();
  /// The errand to fill and post for a launch. Null if the caller is to make its own calls, once it
  /// has caught up.
  Errand *open(cl_command_queue queue, cl_kernel kernel);
  void post();
  /// False if no errand is left that the flush would have to follow.
  bool post_flush(cl_command_queue queue);
  /// Returns once the driver has all errands, with the first failure since the last call.
  cl_int catch_up() {
    if (has_posted_)
      await(0);
    has_posted_ = false;
    return failure_ != CL_SUCCESS ? failure_.exchange(CL_SUCCESS) : CL_SUCCESS;
  }
  /// A command other than a launch is being queued.
  void end_burst() { burst_ = 0; }

private:
  enum class Mode : std::uint8_t { Off, InBursts, Eager };
  enum class State : std::uint8_t { Asleep, Waking, Awake, Ending };
  static constexpr size_t kMostErrands = 64;

  static Mode choose_mode(const Device &device);
  Errand &next(cl_command_queue queue, cl_kernel kernel);
  /// Until no more than `most` are left. The caller runs them if the thread does not.
  void await(size_t most);
  /// False if there are none, or another thread is running them.
  bool run_errands();
  void serve();

  Mode mode_;
  unsigned burst_ = 0;       // the launches since another command, or since the thread was woken
  bool has_posted_ = false;  // since it last caught up
  std::array<Errand, kMostErrands> errands_;
  // Each of these groups is written often by one thread, and so has its own cache lines.
  alignas(128) std::atomic<std::uint64_t> posted_ = 0;
  alignas(128) std::atomic<std::uint64_t> done_ = 0;
  std::atomic_flag is_running_;
  alignas(128) std::atomic<State> state_ = State::Asleep;
  std::atomic<cl_int> failure_ = CL_SUCCESS;
  std::thread thread_;
};

}  // namespace cutocl::runtime
