// Wakes the helpers for a piece of work, and waits for them to leave it.
#include "base/helpers.h"

#include <algorithm>
#include <system_error>

namespace cutocl::runtime {

size_t spare_cores() {
  static const size_t count = std::max(1U, std::thread::hardware_concurrency()) - 1;
  return count;
}

void Helpers::serve(const std::stop_token &stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return wanted_ > 0; })) {
    --wanted_;
    ++working_;
    lock.unlock();
    (*help_)();
    lock.lock();
    --working_;
  }
}

void Helpers::run(size_t count, const std::function<void()> &lead,
                  const std::function<void()> &help) {
  try {
    while (threads_.size() < count)
      threads_.emplace_back([this](const std::stop_token &stop) { serve(stop); });
  } catch (const std::system_error &) {
    count = threads_.size();
  }
  std::unique_lock lock(mutex_);
  help_ = &help;
  wanted_ = count;
  lock.unlock();
  if (count > 0)
    changed_.notify_all();

  lead();
  // The helpers are about to leave, which is too soon to sleep for.
  for (lock.lock(), wanted_ = 0; working_ > 0; lock.lock()) {
    lock.unlock();
    std::this_thread::yield();
  }
}

}  // namespace cutocl::runtime
