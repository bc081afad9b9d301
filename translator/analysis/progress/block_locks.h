// Recognises locks in global memory, and the loops in which one thread of each block takes them.
#pragma once

#include "analysis/progress/motion.h"
#include "analysis/progress/polls.h"

namespace cutocl::analysis {

/// Whoever holds such a lock is running. It must be free at 0, and be given back by the blocks that
/// take it: otherwise it is a flag, which a later block may raise.
bool takes_global_lock(const std::vector<Poll> &polls, const Scope &loop, const Motion &motion,
                       const Dependence &flow);

/// Whether only thread 0 of a block comes to the loop.
bool has_one_thread(const Scope &loop, const Dependence &flow);

}  // namespace cutocl::analysis
