// Checks the IR's invariants, so that a faulty pass is caught where it ran.
#pragma once

#include "ir/ir.h"

#include <string_view>

namespace cutocl::passes {

/// How far the pipeline has come. Each stage adds to the rules of those before it.
enum class Stage : std::uint8_t {
  Lowered,      // types agree, locals are declared before use, and jumps have targets
  SpacesKnown,  // no pointer's space is Unknown
  Hoisted,      // functions use no variable of the module but tables
};

/// Checks all that the kernels reach. Throws an InternalError that blames the step `after`.
void verify(const ir::Module &module, Stage stage, std::string_view after);

}  // namespace cutocl::passes
