// Chooses the macros of runtime/device/pocl.cl that act on a whole file.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes::pocl {

/// CUTOCL_NO_STATIC, if a function may get the address of a kernel's shared variable. LLVM puts
/// that into a static function if every call passes it, and PoCL then moves it in the kernel alone.
///
/// CUTOCL_PAIRED_BARRIERS, if a block may skip a barrier. PoCL searches back from each such barrier
/// for one that stands alone, and adds another just after it. If that one then stands alone before
/// a branch, the next search ends in an arm, and the barrier added there makes all threads agree.
///
/// Variables must have been hoisted.
std::vector<std::string> needed_macros(const ir::Module &module);

}  // namespace cutocl::passes::pocl
