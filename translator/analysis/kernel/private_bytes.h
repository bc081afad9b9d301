// Works out how much memory the arrays of one thread take.
#pragma once

#include "ir/ir.h"

namespace cutocl::analysis {

/// The size of the private variables that hold arrays, in the kernel and in all that it calls. Each
/// call counts anew, since a compiler for CPUs that inlines them shares no memory between them.
std::uint64_t private_array_bytes(ir::Function &kernel);
/// The same for the stacks of recursive functions alone.
std::uint64_t stack_bytes(ir::Function &kernel);

}  // namespace cutocl::analysis
