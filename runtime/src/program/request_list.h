// The kinds of launch that a module's kernels had in earlier runs, as an entry of the cache. With
// them a run loads the right programs at its start.
#pragma once

#include "program/plan.h"
#include "program/program_cache.h"

namespace cutocl::runtime {

struct ListedRequest {
  const Kernel *kernel;
  Request request;  // for a grid of one block
};

std::vector<ListedRequest> listed_requests(const ProgramCache &cache, const Module &module);
/// Puts them first in the list, of which the oldest then drop out. All are of one module.
void add_to_list(const ProgramCache &cache, const std::vector<ListedRequest> &requests);

}  // namespace cutocl::runtime
