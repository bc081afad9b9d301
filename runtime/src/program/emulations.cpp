// Reads the emulations off the form that the plan takes.
#include "program/emulations.h"

#include <algorithm>

#include "module/features.h"

namespace cutocl::runtime {

std::vector<Emulation> emulations_of(const Kernel &kernel, const Device &device, Findings &findings,
                                     bool has_addresses) try {
  namespace feature = module::feature;
  const module::Kernel &described = kernel.description;
  const unsigned most_threads = described.max_block_size ? described.max_block_size : kMaxBlockSize;
  const Plan plan =
      plan_launch(device, findings, kernel,
                  {.shape = {{1, 1, 1}, {std::min<unsigned>(kWarpSize, most_threads), 1, 1}},
                   .has_addresses = has_addresses,
                   .has_address_table = !has_addresses});
  const auto needs = [&](const char *need) {
    return std::ranges::count(plan.form->needs, need) > 0;
  };
  const bool is_scheduled = plan.form->mapping == module::Mapping::Resumable;
  const bool has_warp_operations =
      std::ranges::count(described.arguments, module::ArgumentKind::WarpScratch,
                         &module::Argument::kind) > 0;
  std::vector<Emulation> found;
  if (is_scheduled)
    found.push_back({"scheduler", "threads that wait for each other take turns under a scheduler"});
  if (needs(feature::kSoftwareDoubles))
    found.push_back({"doubles", "doubles are computed in software"});
  if (plan.takes_locks && !device.has_extension("cl_khr_int64_base_atomics"))
    found.push_back({"64-bit-atomics", "atomics on 64 bits take a lock"});
  if (plan.takes_address_table)
    found.push_back({"stored-pointers", "stored pointers are looked up in a table of allocations"});
  if (plan.is_spilled && !is_scheduled)
    found.push_back({"shared-memory", "shared memory is too large, and lies in global memory"});
  if (has_warp_operations && !is_scheduled && !needs(feature::kNvidiaPtx) &&
      !needs(feature::kWarpsInSubGroups))
    found.push_back({"warps", "warp operations pass their values through memory"});
  if (needs(feature::kRoughDivision))
    found.push_back({"rounded-division", "float divisions and square roots take a correction"});
  if (most_threads > device.max_block_size && !is_scheduled)
    found.push_back({"large-blocks", concat("a block of over ", device.max_block_size,
                                            " threads is split, or runs in loops")});
  return found;
} catch (const Error &error) {
  return {{"cannot-run", error.message}};
}

}  // namespace cutocl::runtime
