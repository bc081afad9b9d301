// Lets a simulator see the divergent barriers that the convergence pass would hide from it.
#pragma once

#include "passes/context.h"

namespace cutocl::passes::warp {

/// A thread that has passed fewer barriers than others at the same one reads local memory at this
/// offset, far out of bounds. The simulator reports that with its line, and carries on.
inline constexpr std::uint64_t kDivergenceOffset = 0x7d1be5c0;

/// Makes each thread count its barriers. Does nothing unless the code is meant for a simulator.
void watch_barriers(ir::Module &module, Context &context);

}  // namespace cutocl::passes::warp
