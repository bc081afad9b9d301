// Waits for a limited time, where nothing can be relied on to wake the thread.
#pragma once

#include <chrono>
#include <thread>

namespace cutocl::runtime {

template <class Test>
bool becomes_true(std::chrono::steady_clock::duration patience, const Test &test) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!test()) {
    if (std::chrono::steady_clock::now() > deadline)
      return false;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return true;
}

}  // namespace cutocl::runtime
