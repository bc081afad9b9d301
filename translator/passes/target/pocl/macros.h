// The workarounds that are macros of runtime/device. Those test the compiler themselves, so
// these passes run once, on the merged forms.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::pocl {

/// Lets PoCL ignore `#pragma unroll` on loops with warp operations, in a kernel that a template
/// library has grown to many functions. Other loops it builds faster unrolled.
void spare_unrolling(ir::Module &module, Context &context);

/// Adds CUTOCL_NO_STATIC, if a function may get the address of a kernel's shared variable. LLVM
/// puts that into a static function if every call passes it, and PoCL then moves it in the kernel
/// alone. Variables must have been hoisted.
void avoid_static_functions(ir::Module &module, Context &context);

/// Adds CUTOCL_PAIRED_BARRIERS, if a block may skip a barrier. PoCL searches back from each such
/// barrier for one that stands alone, and adds another just after it. If that one then stands alone
/// before a branch, the next search ends in an arm, and the barrier added there makes all threads
/// agree.
void pair_barriers(ir::Module &module, Context &context);

}  // namespace cutocl::passes::pocl
