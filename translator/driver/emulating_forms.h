// Adds the forms for devices that lack doubles, 64-bit atomics or correctly rounded division.
#pragma once

#include "ir/ir.h"
#include "options.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutocl::driver {

/// A kernel, and the function behind each of its sources.
struct KernelCode {
  module::Kernel *kernel = nullptr;
  std::map<unsigned, ir::Function *> functions;
};

/// Prints a function as the only kernel of a new source, and returns the number of that.
using AddSource = llvm::function_ref<unsigned(ir::Function &)>;

/// Gives each form of a kernel that can need it a twin with the same mapping. No function of the
/// module may be marked as a kernel, and none is of use afterwards.
void add_emulating_forms(ir::Module &module, const std::vector<KernelCode> &kernels,
                         const CodeOptions &options, AddSource add_source);

}  // namespace cutocl::driver
