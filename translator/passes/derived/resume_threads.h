// Derives the resumable form: each thread runs until it must wait, and a scheduler resumes it.
#pragma once

#include "passes/derived/draft.h"

namespace cutocl::passes::derived {

/// It is made of the code as written, and is right however its threads meet or wait. Values that
/// last across a wait are kept in a frame in global memory. See runtime/device/scheduler.cl.
Derived resume_threads(ir::Module &module, const ir::Function &kernel);

}  // namespace cutocl::passes::derived
