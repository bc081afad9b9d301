// Finds the functions that call each other in a circle.
#pragma once

#include "ir/ir.h"

namespace cutocl::ir {

/// Functions of which each leads to all, itself included.
using Cycle = std::vector<Function *>;

/// Those that the roots reach, each before the ones that lead to it.
std::vector<Cycle> call_cycles(const std::vector<Function *> &roots);

}  // namespace cutocl::ir
