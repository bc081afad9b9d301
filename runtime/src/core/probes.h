// Finds out by experiment what a driver does not say about itself.
#pragma once

#include <string>

namespace cutocl::runtime {

class Context;

/// Whether the compiler moves a load from local memory past a barrier.
bool moves_local_loads(const Context &context);

/// Whether, with these options, each sub-group is 32 consecutive threads that can shuffle.
bool has_sub_groups_of_32(const Context &context, const std::string &options);

}  // namespace cutocl::runtime
