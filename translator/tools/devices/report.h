// The report of `cutocl devices --test`.
#pragma once

#include <chrono>
#include <vector>

#include "checks.h"

namespace cutocl::self_test {

/// Prints the devices, and a line for each check as it ends. Returns whether none was wrong.
/// The caller must not have used OpenCL, which does not survive a fork.
bool report(const std::vector<Check> &checks, std::chrono::seconds time_limit);

}  // namespace cutocl::self_test
