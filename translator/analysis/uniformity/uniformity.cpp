#include "analysis/uniformity/uniformity.h"

#include "analysis/uniformity/flattening.h"
#include "analysis/uniformity/uniformity_walk.h"

namespace cutocl::analysis {

using namespace ir;

Uniformity analyze_uniformity(const Module &module, const Meetings &meetings,
                              const Target &target) {
  std::vector<Function *> roots = kernels(module);
  std::erase_if(roots, [&](const Function *kernel) { return !meetings.in(*kernel); });
  if (roots.empty())
    return {};
  const Aliases aliases(module);
  Shared shared{.meetings = meetings, .aliases = aliases, .target = target};
  for (Function *kernel : roots) {
    const size_t count = kernel->parameters.size();
    Entry entry{.function = kernel,
                .arguments = std::vector<Words>(count),
                .aliased = std::vector<bool>(count)};
    if (target.flatten_branches) {
      Shared trial{.meetings = meetings, .aliases = aliases, .target = target};
      Analysis::summarize(entry, trial);
      entry.flattens = flattens_branches(*kernel, trial.uniformity, meetings);
    }
    Analysis::summarize(entry, shared);
  }
  return std::move(shared.uniformity);
}

}  // namespace cutocl::analysis
