#include "analysis/uniformity/uniformity.h"

#include "analysis/uniformity/uniformity_walk.h"
#include "passes/target/converge/workarounds.h"

namespace cutocl::analysis {

using namespace ir;

Uniformity analyze_uniformity(const Module &module, const Meetings &meetings) {
  const Aliases aliases(module);
  Shared shared{.meetings = meetings, .aliases = aliases};
  for (Function *kernel : kernels(module)) {
    if (!meetings.in(*kernel))
      continue;
    const size_t count = kernel->parameters.size();
    Entry entry{.function = kernel,
                .arguments = std::vector<Words>(count),
                .aliased = std::vector<bool>(count)};
    Shared trial{.meetings = meetings, .aliases = aliases};
    Analysis::summarize(entry, trial);
    entry.flattens = passes::warp::flattens_branches(*kernel, trial.uniformity, meetings);
    Analysis::summarize(entry, shared);
  }
  return std::move(shared.uniformity);
}

}  // namespace cutocl::analysis
