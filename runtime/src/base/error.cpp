// Raises errors and writes messages.
#include "base/error.h"

#include <cstdio>
#include <cstdlib>

namespace cutocl::runtime {

void fail(cudaError_t code) { throw Error{code, {}}; }

void fail(cudaError_t code, std::string message) { throw Error{code, std::move(message)}; }

void say(std::string_view line) {
  std::fprintf(stderr, "cutocl: %.*s\n", static_cast<int>(line.size()), line.data());
}

std::string_view environment(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

bool is_logging() {
  static const bool enabled =
      !environment("CUTOCL_LOG").empty() && environment("CUTOCL_LOG") != "0";
  return enabled;
}

}  // namespace cutocl::runtime
