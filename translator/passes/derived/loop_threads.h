// Derives the looped form: a work-item runs its threads in a loop between each two meetings.
#pragma once

#include "passes/derived/draft.h"

namespace cutocl::passes::derived {

/// It is made of the portable form, in which all threads reach each meeting. Values that last
/// across a meeting become arrays. Empty if the author's gotos leave no place for the loops.
std::optional<Derived> loop_threads(ir::Module &module, const ir::Function &kernel);

}  // namespace cutocl::passes::derived
