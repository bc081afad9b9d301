// Says in which ways a device would emulate a kernel, from the plan for a launch of one warp.
#pragma once

#include "program/plan.h"

namespace cutocl::runtime {

struct Emulation {
  const char *name;  // as docs/commands.md lists it
  std::string meaning;
};

/// `has_addresses` tells whether device pointers are real addresses. A kernel that cannot run has
/// one entry, which says why.
std::vector<Emulation> emulations_of(const Kernel &kernel, const Device &device, Findings &findings,
                                     bool has_addresses);

}  // namespace cutocl::runtime
