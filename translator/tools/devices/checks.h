// The features that `cutocl devices --test` tries.
#pragma once

#include <span>

namespace cutocl::self_test {

/// Whether the device does the work itself, or cutocl stands in for it.
enum class Means { Native, Emulated };

struct Check {
  const char *name;
  /// Throws Wrong or Absent unless the device gives what CUDA defines.
  Means (*run)();
  const char *module_file;
};

std::span<const Check> all_checks();

}  // namespace cutocl::self_test
