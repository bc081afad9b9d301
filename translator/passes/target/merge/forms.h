// Makes a form of the code for each target, and merges them into one module.
#pragma once

#include "ir/ir.h"
#include "ir/target.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <span>

namespace cutocl::passes {

/// Calls `adapt` once for each target, each time with the module as it is now. Afterwards the
/// module holds all the results, with Variants where they differ.
///
/// `adapt` may add functions and locals, and take `noinline` off a function. The only bodies that
/// it may change are those of kernels and of functions in which threads meet: no others are copied.
void make_forms(ir::Module &module, std::span<const ir::Target> targets,
                llvm::function_ref<void(const ir::Target &)> adapt);

/// Replaces each Variant by the statements that the target compiles.
void keep_form(ir::Block &block, const ir::Target &target);

}  // namespace cutocl::passes
