// Lowers what a unit's kernels reach from Clang's AST to the IR. C++ ends here.
#pragma once

#include "diagnostics/diagnostics.h"
#include "frontend/unit.h"
#include "ir/ir.h"
#include "options.h"

namespace cutocl::lower {

/// The functions whose addresses some kernel takes, and the classes that some kernel constructs.
struct Targets;

/// The other units of a relocatable program.
struct Link {
  std::vector<const frontend::Unit *> units;
  bool is_pending = false;                         // they are not known yet
  mutable std::shared_ptr<const Targets> targets;  // found for the first unit that needs them
};

/// The module's kernels are `unit.kernels()` and its variables include `unit.variables()`, each
/// with its `Unit::symbol`. A function or variable that `unit` only declares is taken from `link`,
/// or else is an "undefined-symbol" error. So is a virtual call or one through a pointer while the
/// link is pending. After an error the module is unusable.
/// Any `style` but the machine's keeps more of how the source was spelled.
ir::Module lower_unit(const frontend::Unit &unit, const Link &link, Diagnostics &diagnostics,
                      Style style = Style::Machine);

}  // namespace cutocl::lower
