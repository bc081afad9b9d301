// Finds the pointers that a kernel only reads through, whether or not they are declared const.
#pragma once

#include "analysis/kernel/value_flow.h"
#include "module/description.h"

namespace cutocl::analysis {

/// Sets `is_read_only` on those arguments. Each can be `restrict` in a launch where no other
/// argument writes to its memory. One that is written cannot, since other threads see the writes,
/// and a compiler moves accesses through a `restrict` pointer past barriers.
void mark_read_only(const ValueFlow &flow, module::Kernel &kernel);

}  // namespace cutocl::analysis
