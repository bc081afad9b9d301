// Finds the parameters that all the calls of a cycle hand on unchanged, such as a tree's nodes.
#pragma once

#include "ir/cycles.h"

namespace cutocl::passes::recursion {

/// Takes those out of each function and call. The code uses the variable that the first function
/// had, which must be the only one that is called from outside.
void share_constant_parameters(const ir::Cycle &cycle);

}  // namespace cutocl::passes::recursion
