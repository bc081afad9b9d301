#include "emit/selection.h"

#include "ir/walk.h"

namespace cutocl::emit {
namespace {

/// Above this, a host that wants one kernel gains by not compiling the others.
constexpr size_t kMostKernelsBuiltTogether = 4;
/// A compiler only parses a function that nothing calls. That counts once a template library has
/// brought more of them than anyone will read.
constexpr size_t kMostFunctionsParsedInVain = 200;

}  // namespace

bool builds_kernels_apart(size_t kernel_count) { return kernel_count > kMostKernelsBuiltTogether; }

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
  for (size_t i = 0; builds_kernels_apart(kernels.size()) && i < kernels.size(); ++i)
    for (const ir::Function *function : ir::call_order({kernels[i]}))
      if (function->is_kernel || functions > kMostFunctionsParsedInVain)
        selections.try_emplace(function, "!defined(CUTOCL_ONLY)").first->second +=
            " || CUTOCL_ONLY == " + std::to_string(i);
  return selections;
}

}  // namespace cutocl::emit
