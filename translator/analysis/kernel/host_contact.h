// Finds whether a kernel may talk to the host through memory while it runs.
#pragma once

#include "analysis/kernel/value_flow.h"
#include "module/description.h"

namespace cutocl::analysis {

/// Sets `is_polled` on the arguments that a kernel reads afresh, if it has a loop that may be a
/// wait. Sets `meets_host` if it has a fence of the whole system, or if nothing in it answers its
/// volatile accesses to global memory: it polls and never signals, or signals and never looks.
void mark_host_contact(const ValueFlow &flow, module::Kernel &kernel);

}  // namespace cutocl::analysis
