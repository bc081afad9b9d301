// Keeps a few of a device's commands from the driver, so that those that follow can join them.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace cutocl::runtime {

class Backlog {
public:
  /// `mutex` is the runtime's, which every caller holds.
  explicit Backlog(std::mutex &mutex) : mutex_(mutex) {}

  /// `submit` runs once: before the next command of any stream, so that the driver gets all in the
  /// program's order, or else within a fraction of a millisecond. Nothing must be kept already.
  void keep(std::function<void()> submit);
  /// Starts its thread, which would otherwise delay the first command that is kept. False if there
  /// is none to be had.
  bool start_timer();
  /// Gives the driver what is kept. Fails if that does, or did when its time had come.
  void submit() {
    if (submit_ || failure_)
      run();
  }

private:
  void run();
  void keep_time(const std::stop_token &stop);

  std::mutex &mutex_;
  std::function<void()> submit_;
  std::exception_ptr failure_;
  std::atomic<std::uint64_t> changes_ = 0;  // odd while something is kept
  std::mutex sleep_mutex_;
  std::condition_variable_any woken_;
  std::atomic<bool> is_asleep_ = false;
  std::jthread timer_;  // last, so that it ends before the rest is destroyed
};

}  // namespace cutocl::runtime
