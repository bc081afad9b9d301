// Changes how a kernel that NVIDIA's driver has compiled to PTX takes its arguments. Each function
// returns an empty program if the kernel is not declared as the driver is known to do it.
#pragma once

#include <map>
#include <string>

#include "module/description.h"

namespace cutocl::runtime {

/// The kernel takes a pack, then the rest of its arguments in their order, and no offsets.
std::string with_packed_parameters(std::string program, const module::Kernel &kernel);

/// The sizes of a kernel's __constant__ variables, by the positions of their arguments.
using ConstantSizes = std::map<size_t, size_t>;

/// After all its other parameters, the kernel takes the contents of each. It reads those in their
/// place, unless it may also read other constant memory.
std::string with_constants_by_value(std::string program, const module::Kernel &kernel,
                                    const ConstantSizes &sizes);

}  // namespace cutocl::runtime
