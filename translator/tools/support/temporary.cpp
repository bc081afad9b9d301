#include "tools/support/temporary.h"

#include <filesystem>
#include <unistd.h>
#include <vector>

namespace cutocl::tools {
namespace {

// Only a command's own thread makes and destroys them. Constant-initialised, since memory can run
// out before main.
constinit std::vector<const Temporary *> living_temporaries;

}  // namespace

Temporary::Temporary(std::string path) : path_(std::move(path)), owner_(getpid()) {
  living_temporaries.push_back(this);
}

Temporary::~Temporary() {
  remove();
  std::erase(living_temporaries, this);
}

void Temporary::remove_all() {
  for (const Temporary *temporary : living_temporaries)
    temporary->remove();
}

void Temporary::remove() const {
  std::error_code ignored;
  if (!is_kept_ && owner_ == getpid())
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace cutocl::tools
