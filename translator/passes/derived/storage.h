// Finds the variables that a thread must keep across meetings.
#pragma once

#include "analysis/syntax.h"
#include "passes/homes.h"

namespace cutocl::passes::derived {

/// Of the variables that the stretches declare at their top level, those that another stretch may
/// use, by name or through a pointer. `callees` are the functions that the stretches call.
std::vector<ir::Variable *> lasting_variables(const std::vector<analysis::Statements> &stretches,
                                              const std::vector<ir::Function *> &callees);

}  // namespace cutocl::passes::derived
