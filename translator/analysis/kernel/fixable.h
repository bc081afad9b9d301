// Finds what a host may turn into constants in a kernel without changing how it rounds.
#pragma once

#include "analysis/kernel/value_flow.h"
#include "module/description.h"

namespace cutocl::analysis {

/// Sets `has_fixable_block`, and `is_mode` and `is_size` on the integers that have those roles.
/// Integer arithmetic is exact, but a compiler that knows more folds a product that it would have
/// fused with an addition, or fuses one that a branch had kept apart. So a value is left out if it
/// can make a constant operand for real arithmetic, or can decide a branch in a kernel that adds a
/// product that it kept.
void mark_fixable(const ValueFlow &flow, module::Kernel &kernel);

}  // namespace cutocl::analysis
