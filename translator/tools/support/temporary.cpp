#include "tools/support/temporary.h"

#include <filesystem>
#include <mutex>
#include <unistd.h>
#include <vector>

namespace cutocl::tools {
namespace {

// Constant-initialised, since memory can run out before main. It can also do so under the lock.
constinit std::vector<const Temporary *> living_temporaries;
constinit std::recursive_mutex temporaries_mutex;

}  // namespace

Temporary::Temporary(std::string path) : path_(std::move(path)), owner_(getpid()) {
  const std::scoped_lock lock(temporaries_mutex);
  living_temporaries.push_back(this);
}

Temporary::~Temporary() {
  remove();
  const std::scoped_lock lock(temporaries_mutex);
  std::erase(living_temporaries, this);
}

void Temporary::remove_all() {
  const std::scoped_lock lock(temporaries_mutex);
  for (const Temporary *temporary : living_temporaries)
    temporary->remove();
}

void Temporary::remove() const {
  std::error_code ignored;
  if (!is_kept_ && owner_ == getpid())
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace cutocl::tools
