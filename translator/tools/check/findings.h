// Turns a simulator's reports into diagnostics about the CUDA source.
#pragma once

#include "diagnostics/diagnostics.h"
#include "tools/check/simulator_log.h"
#include "tools/check/source_index.h"

namespace cutocl::tools {

/// One error for each kind of fault at each line, or pair of lines, up to the first thing
/// that the simulator could not do.
Diagnostics explain_reports(const std::vector<SimulatorReport> &reports, const SourceIndex &index);

}  // namespace cutocl::tools
