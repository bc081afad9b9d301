// Runs the first two warps of a kernel in lock-step, without its arguments or its data.
//
// Thread indices are exact, so it finds which threads really touch the same address, where a
// static comparison of index expressions could only say that they may. It guesses at each branch
// on unknown values and cuts loops short, so it shows plausible runs and proves nothing absent.
#pragma once

#include "analysis/meetings.h"
#include "analysis/rehearsal/observer.h"
#include "analysis/rehearsal/scenario.h"

namespace cutocl::analysis {

void rehearse(const ir::Function &kernel, const Scenario &scenario, const Meetings &meetings,
              Observer &observer);

}  // namespace cutocl::analysis
