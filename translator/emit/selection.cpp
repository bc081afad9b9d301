#include "emit/selection.h"

#include "ir/rewriting.h"
#include "ir/walk.h"

#include <algorithm>

namespace cutocl::emit {
namespace {

/// Above this, a host that wants one kernel gains by not compiling the others.
constexpr size_t kMostKernelsBuiltTogether = 4;
/// A compiler only parses a function that nothing calls. That counts once a template library has
/// brought more of them than anyone will read.
constexpr size_t kMostFunctionsParsedInVain = 200;
/// A driver may refuse a whole program for one kernel with more shared memory than it has.
constexpr size_t kLeastLocalBytes = 32 << 10;

}  // namespace

bool builds_kernels_apart(const std::vector<ir::Function *> &kernels) {
  const auto is_large = [](const ir::Function *kernel) {
    return ir::static_shared_bytes(*kernel) > kLeastLocalBytes;
  };
  return kernels.size() > kMostKernelsBuiltTogether ||
         (kernels.size() > 1 && std::ranges::any_of(kernels, is_large));
}

Selections selection_conditions(const Outline &outline) {
  std::vector<ir::Function *> kernels;
  size_t functions = 0;
  for (const Item &item : outline.items)
    if (const auto *function = std::get_if<ir::Function *>(&item.definition)) {
      ++functions;
      if ((*function)->is_kernel)
        kernels.push_back(*function);
    }
  Selections selections;
  const bool is_apart = builds_kernels_apart(kernels);
  for (size_t i = 0; is_apart && i < kernels.size(); ++i)
    for (const ir::Function *function : ir::call_order({kernels[i]}))
      if (function->is_kernel || functions > kMostFunctionsParsedInVain)
        selections.try_emplace(function, "!defined(CUTOCL_ONLY)").first->second +=
            " || CUTOCL_ONLY == " + std::to_string(i);
  return selections;
}

}  // namespace cutocl::emit
