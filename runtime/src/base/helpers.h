// Threads that sleep until there is work to share. Waking one is many times quicker than making it.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace cutocl::runtime {

/// Those of the machine, less the caller's.
size_t spare_cores();

class Helpers {
public:
  /// Runs `lead`, and meanwhile `help` on up to `count` other threads. A thread may come too late
  /// to help, so `lead` must be able to do all the work. Neither may throw. Returns once
  /// no thread is in `help`.
  void run(size_t count, const std::function<void()> &lead, const std::function<void()> &help);

private:
  void serve(const std::stop_token &stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  const std::function<void()> *help_ = nullptr;
  size_t wanted_ = 0, working_ = 0;
  std::vector<std::jthread> threads_;  // last, so that they end before the rest is destroyed
};

}  // namespace cutocl::runtime
