// Works out where all threads of a block take the same path, and where they may not.
//
// Code is *partial* if only some threads may be meant to run it. The analysis assumes what the
// convergence pass then arranges: the other threads come along to each meeting, and also carry out
// every harmless assignment that they cannot observe later. So a loop with fixed bounds stays
// uniform even under a divergent branch.
#pragma once

#include "analysis/meetings.h"
#include "analysis/uniformity/divergence.h"
#include "ir/target.h"

namespace cutocl::analysis {

/// No goto may cross a meeting. The target may ask for more to count as divergent than is.
Uniformity analyze_uniformity(const ir::Module &module, const Meetings &meetings,
                              const ir::Target &target);

}  // namespace cutocl::analysis
