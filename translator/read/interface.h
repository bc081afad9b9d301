// Matches the arguments of a kernel, as it now stands, with those that its description has.
#pragma once

#include "ir/ir.h"
#include "read/request.h"

namespace cutocl::read {

/// Adds the description's variables to the module, in their order.
std::vector<ir::Variable *> add_variables(const module::Description &description,
                                          ir::Module &module);

/// Gives the kernel its interface, and what else its description knows. An argument keeps its role
/// by its name, and a new one is the host's next parameter. Returns the arguments as written, or
/// nothing after an error.
std::optional<std::vector<module::Argument>>
match_interface(ir::Function &kernel, const module::Description &description,
                const std::vector<ir::Variable *> &variables, Diagnostics &diagnostics);

/// Takes out the parameters that only passed the warps' scratch memory along.
void remove_scratch(ir::Module &module);

}  // namespace cutocl::read
