// Lets a host that wants one kernel of a large module leave the others out, with CUTOCL_ONLY.
#pragma once

#include "emit/outline.h"

#include <unordered_map>

namespace cutocl::emit {

/// For each function that may be left out, the condition under which it is compiled.
using Selections = std::unordered_map<const ir::Function *, std::string>;

bool builds_kernels_apart(const std::vector<ir::Function *> &kernels);
Selections selection_conditions(const Outline &outline);

}  // namespace cutocl::emit
