// Makes every thread of a block reach every barrier and warp operation, as OpenCL demands.
#pragma once

#include "ir/target.h"
#include "passes/context.h"

namespace cutocl::passes::warp {

/// Where threads may part before a meeting, all of them now go on together, and flags say which
/// take part. All other code stays as it is. No goto may cross a meeting.
void converge(ir::Module &module, Context &context, const ir::Target &target);

}  // namespace cutocl::passes::warp
