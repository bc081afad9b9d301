// Tells a kernel's sizes and modes from its data, which must never be compiled into a variant:
// drivers keep what they compile on disk.
#pragma once

#include "analysis/kernel/value_flow.h"

#include <bitset>

namespace cutocl::analysis {

/// A bit for each of a kernel's first arguments.
using ArgumentSet = std::bitset<64>;

struct Roles {
  /// They bound a thread's index or a counter, or scale an index, and their bits are never taken
  /// apart.
  ArgumentSet sizes;
  /// They do nothing but choose branches and addresses. That includes the sizes, but also a key
  /// whose bits are tested, so only values that hold next to no information may be fixed.
  ArgumentSet modes;
};

/// Of `integers`. One that can flow into a stored or real value has no role.
Roles find_roles(const ValueFlow &flow, ArgumentSet integers);

}  // namespace cutocl::analysis
