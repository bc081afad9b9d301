// What PTX keeps for a thread across calls: its carry flag, and whether it has exited.
#pragma once

#include "ir/ir.h"

#include <unordered_map>

namespace cutocl::passes::ptx {

/// For each function that uses one piece of state, the undeclared variable that stands for it.
using StateVariables = std::unordered_map<ir::Function *, ir::Variable *>;

void declare_cleared(ir::Function &function, ir::Variable &variable);
/// Gives each kernel one variable, and every function on the way to a use of it its address.
/// `space` is Private once address spaces are known.
void share_state(ir::Module &module, StateVariables variables,
                 ir::Space space = ir::Space::Unknown);

/// Leaves the function with a value that nothing reads.
ir::Stmt return_early(const ir::Function &function);
/// Whether every call on the way to the function is the last thing that its statement does.
bool can_unwind_from(const ir::Module &module, const ir::Function &function);
/// Makes the callers of these functions return too, once the flag is set.
void unwind_exits(ir::Module &module, StateVariables flags);

}  // namespace cutocl::passes::ptx
