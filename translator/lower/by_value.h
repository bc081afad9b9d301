// Turns a reference to a small object into a copy where no program could tell the difference.
// A person would write `Vec3_add(a, b)` in C, and one function then serves every address space.
#pragma once

#include "ir/ir.h"

namespace cutocl::lower {

/// Changes the parameter of a function that writes no memory, if the function only reads the
/// object and does so on every path. Returns whether it did.
bool pass_by_value(ir::Function &function, ir::Variable &parameter, bool is_empty_class);

}  // namespace cutocl::lower
