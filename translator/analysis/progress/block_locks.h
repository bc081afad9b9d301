// Recognises a lock in global memory for which one thread of each block waits.
#pragma once

#include "analysis/progress/motion.h"
#include "analysis/progress/polls.h"

namespace cutocl::analysis {

/// Whoever holds such a lock is running, so it needs no scheduler. It must be free at 0, and be
/// given back by the blocks that take it: otherwise it is a flag, which a later block may raise.
bool is_lock_between_blocks(const std::vector<Poll> &polls, const Scope &loop, const Motion &motion,
                            const Dependence &flow);

}  // namespace cutocl::analysis
