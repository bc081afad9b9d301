// Makes every thread of a block reach every barrier and warp operation, as OpenCL demands.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::warp {

/// Where threads may part before a meeting, adds a Variant: the author's statements for NVIDIA's
/// devices, and for all others a form in which flags say which threads take part. All other code
/// stays as it is. No goto may cross a meeting.
void converge(ir::Module &module, Context &context);

}  // namespace cutocl::passes::warp
