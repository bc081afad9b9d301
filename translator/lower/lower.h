// Lowers what a unit's kernels reach from Clang's AST to the IR. C++ ends here.
#pragma once

#include "diagnostics/diagnostics.h"
#include "frontend/unit.h"
#include "ir/ir.h"

namespace cutocl::lower {

/// The module's kernels are `unit.kernels()` and its variables include `unit.variables()`, each
/// with its `Unit::symbol`. A function or variable that `unit` only declares is taken from
/// `linked`, or else is an "undefined-symbol" error. After an error the module is unusable.
ir::Module lower_unit(const frontend::Unit &unit, const std::vector<const frontend::Unit *> &linked,
                      Diagnostics &diagnostics);

}  // namespace cutocl::lower
