// Protects the kernels in which PoCL could take a value to be the same in all threads.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::pocl {

/// PoCL saves across a barrier only the values that it believes to differ between threads. It
/// follows data rightly, but not control. It takes code to run in all threads if one test that they
/// agree on leads there, whatever else does, and it takes a loop's head to run equally often in
/// all. A kernel that could mislead it so opens with a call of cutocl_keep_threads_apart. Others do
/// not, since PoCL 7 then stops vectorising their inner loops. Runs before `converge`.
void keep_threads_apart(ir::Module &module, Context &context);

}  // namespace cutocl::passes::pocl
