// A thread ticks for as long as commands are kept often, since waking it costs more than a launch.
#include "queue/backlog.h"

#include <utility>

#include "base/ending.h"

namespace cutocl::runtime {
namespace {

constexpr std::chrono::microseconds kTick(100);
constexpr unsigned kQuietTicksBeforeSleep = 100;

}  // namespace

void Backlog::keep(std::function<void()> submit) {
  submit_ = std::move(submit);
  ++changes_;
  if (is_asleep_.exchange(false)) {
    const std::lock_guard lock(sleep_mutex_);
    woken_.notify_one();
  }
  if (!start_timer())
    run();
}

bool Backlog::start_timer() try {
  if (!timer_.joinable())
    timer_ = std::jthread([this](const std::stop_token &stop) { keep_time(stop); });
  return true;
} catch (const std::system_error &) {
  return false;
}

void Backlog::run() {
  if (submit_) {
    ++changes_;
    std::exchange(submit_, nullptr)();
  }
  if (failure_)
    std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Backlog::keep_time(const std::stop_token &stop) {
  for (unsigned quiet_ticks = kQuietTicksBeforeSleep;
       !stop.stop_requested() && lockout() == cudaSuccess;) {
    const std::uint64_t seen = changes_;
    std::this_thread::sleep_for(kTick);
    if (changes_ != seen) {
      quiet_ticks = 0;
    } else if (seen % 2 == 1) {
      // It must not wait for the mutex, whose holder may be waiting for this thread to end.
      const std::unique_lock lock(mutex_, std::try_to_lock);
      try {
        if (lock && lockout() == cudaSuccess)
          run();
      } catch (...) {
        failure_ = std::current_exception();
      }
    } else if (++quiet_ticks >= kQuietTicksBeforeSleep) {
      std::unique_lock lock(sleep_mutex_);
      is_asleep_ = true;
      woken_.wait(lock, stop, [&] { return changes_ != seen; });
    }
  }
}

}  // namespace cutocl::runtime
