// Finds out by experiment what a driver does not say about itself.
#pragma once

#include <string>

namespace cutocl::runtime {

struct DeviceContext;

/// Whether, with these options, the compiler leaves a load from local memory before its barrier.
bool keeps_loaded_values(const DeviceContext &context, const std::string &options);

/// Whether, with these options, each sub-group is 32 consecutive threads that can shuffle.
bool has_sub_groups_of_32(const DeviceContext &context, const std::string &options);

}  // namespace cutocl::runtime
