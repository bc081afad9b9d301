// Protects the kernels in which PoCL could take a value to be the same in all threads.
#pragma once

#include "ir/target.h"
#include "passes/context.h"

namespace cutocl::passes::pocl {

/// PoCL saves across a barrier only the values that it believes to differ between threads, and adds
/// barriers to the loops that it believes all threads to run. It follows data rightly, but not
/// control: code runs in all threads if one test that they agree on leads there, whatever else
/// does, and a loop's head runs equally often in all.
///
/// A kernel that could mislead it so opens with a call of cutocl_keep_threads_apart, or without
/// meetings, of cutocl_keep_loops_apart. Others do not, since PoCL 7 then stops vectorising their
/// inner loops. Runs before `converge`.
void keep_threads_apart(ir::Module &module, Context &context, const ir::Target &target);

}  // namespace cutocl::passes::pocl
