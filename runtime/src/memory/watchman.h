// A thread that looks after mirrors while the program makes no calls: it gives the host what
// finished kernels wrote, and carries flags between the host and a kernel that is running.
#pragma once

#include <chrono>
#include <condition_variable>
#include <list>

#include "memory/lending.h"

namespace cutocl::runtime {

/// A launch whose kernel may wait for a change in these mirrors.
struct Suspect {
  std::string kernel, device;
  ClEvent before, after;
  std::vector<std::shared_ptr<Mirror>> mirrors;
  std::optional<std::chrono::steady_clock::time_point> quiet_since;
};

/// Its calls need the runtime's mutex. Its thread never ends, so it must never be destroyed.
class Watchman {
public:
  Watchman(std::mutex &mutex, Lending &lending) : mutex_(mutex), lending_(lending) {}

  void wake();
  void watch(Suspect suspect);

private:
  void keep_watch();
  /// Passes a change of the suspect's flags on, after the data that it may announce. Returns
  /// whether there was one.
  bool relay(const Suspect &suspect);
  /// Returns a launch that will never end, or null.
  const Suspect *examine_suspects();

  std::mutex &mutex_;
  Lending &lending_;
  bool has_thread_ = false, has_work_ = false;
  std::condition_variable woken_;
  std::list<Suspect> suspects_;
  std::chrono::steady_clock::time_point next_examination_;
};

}  // namespace cutocl::runtime
