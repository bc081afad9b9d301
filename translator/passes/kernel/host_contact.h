// Finds whether a kernel may talk to the host through memory while it runs.
#pragma once

#include "passes/kernel/value_flow.h"

namespace cutocl::passes {

/// Sets `may_wait` if a loop of the kernel reads global memory afresh. Sets `meets_host` if it has
/// a fence of the whole system, or if nothing in it answers its volatile accesses to global memory:
/// it polls and never signals, or signals and never looks.
void mark_host_contact(const ValueFlow &flow, module::Kernel &kernel);

}  // namespace cutocl::passes
