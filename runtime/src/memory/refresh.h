// A host task that brings mirrors up to date in the order of a stream.
#pragma once

#include <set>
#include <vector>

#include "memory/mirror.h"

namespace cutocl::runtime {

/// What a stream's host task is to do before the launches behind it. Comparing a large allocation
/// takes longer than a launch, so launches join the same task for as long as it has not begun.
class Refresh {
public:
  bool join(const std::vector<std::shared_ptr<Mirror>> &fetches,
            const std::shared_ptr<Mirror> &send) {
    const std::lock_guard lock(mutex_);
    if (has_begun_)
      return false;
    fetches_.insert(fetches.begin(), fetches.end());
    if (send)
      sends_.insert(send);
    return true;
  }

  void run() {
    {
      const std::lock_guard lock(mutex_);
      has_begun_ = true;
    }
    for (const std::shared_ptr<Mirror> &mirror : std::exchange(fetches_, {}))
      mirror->fetch();
    for (const std::shared_ptr<Mirror> &mirror : std::exchange(sends_, {}))
      mirror->send(/*is_quiet=*/false);
  }

private:
  std::mutex mutex_;
  bool has_begun_ = false;
  std::set<std::shared_ptr<Mirror>> fetches_, sends_;
};

}  // namespace cutocl::runtime
