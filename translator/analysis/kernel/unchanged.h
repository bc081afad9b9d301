// Finds whether a kernel only reads a parameter, although it takes the parameter's address.
#pragma once

#include "ir/ir.h"

namespace cutocl::analysis {

/// Follows the address through calls and declarations, whatever `const` says. Any other use of it
/// counts as a change.
bool stays_unchanged(ir::Function &kernel, const ir::Variable &parameter);

}  // namespace cutocl::analysis
