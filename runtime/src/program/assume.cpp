// Defines the macros that assumptions.cl reads. Drivers split options in different ways, so each
// value is one number.
#include "program/assume.h"

#include <algorithm>
#include <set>
#include <span>

#include "assumptions.cl.h"
#include "base/error.h"

namespace cutocl::runtime {
namespace {

std::string block_options(const std::array<unsigned, 3> &block) {
  return concat(" -DCUTOCL_BLOCK_X=", block[0], " -DCUTOCL_BLOCK_Y=", block[1],
                " -DCUTOCL_BLOCK_Z=", block[2]);
}

/// The positions of the arguments that may have a hook for a fact in any of these kernels.
std::set<size_t> hooked_positions(std::span<const module::Kernel> kernels) {
  std::set<size_t> positions;
  for (const module::Kernel &kernel : kernels)
    for (size_t i = 0; i < kernel.arguments.size(); ++i)
      if (kernel.arguments[i].is_read_only || kernel.arguments[i].is_mode)
        positions.insert(i);
  return positions;
}

std::string hook_options(const Facts &facts, std::span<const module::Kernel> built) {
  std::string options = " -DCUTOCL_FILLS_HOOKS";
  for (const size_t i : hooked_positions(built)) {
    const bool is_known = i < facts.arguments.size() && facts.arguments[i];
    options += concat(" -DCUTOCL_KNOWN_", i, is_known ? "=1" : "=0");
    if (is_known)
      options += concat(" -DCUTOCL_VALUE_", i, "=", *facts.arguments[i], "UL");
  }
  return options;
}

}  // namespace

std::string_view assumptions_prologue() { return assumptions_source; }

std::string required_size_options(const std::array<unsigned, 3> &block) {
  return " -DCUTOCL_REQUIRES_BLOCK" + block_options(block);
}

std::string options_for(const Facts &facts, const module::Kernel &kernel,
                        const module::Description &module, bool limits_registers) {
  const bool is_sparse = facts.grid == GridSize::Sparse;
  std::string options = concat(" -DCUTOCL_VARIANT", is_sparse ? " -cl-nv-maxrregcount=255" : "");
  if (facts.grid >= GridSize::Narrow)
    options += " -DCUTOCL_NARROW_GRID";
  if (facts.grid >= GridSize::Small)
    options += " -DCUTOCL_WHOLE_GRID";
  // No source reads this. It keeps the programs apart in the cache, as each has one such kernel.
  if (facts.changes_parameters())
    options += concat(" -DCUTOCL_CHANGED_", facts.is_packed ? "PACK" : "",
                      facts.has_constant_values ? "CONSTANTS=" : "=",
                      std::ranges::find(module.kernels, kernel.name, &module::Kernel::name) -
                          module.kernels.begin());
  // A required size would override a limit on registers.
  if (facts.has_block())
    options += concat(is_sparse || limits_registers ? block_options(facts.block)
                                                    : required_size_options(facts.block),
                      kernel.has_fixable_block ? " -DCUTOCL_FIXES_BLOCK" : "");
  if (std::ranges::any_of(facts.arguments, &std::optional<Fact>::has_value))
    options += hook_options(facts, module.builds_kernels_apart ? std::span(&kernel, 1)
                                                               : std::span(module.kernels));
  return options;
}

}  // namespace cutocl::runtime
