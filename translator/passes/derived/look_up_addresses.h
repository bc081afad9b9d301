// Lets a kernel follow stored pointers on a device whose addresses are not the host's.
//
// Every global pointer then holds the host's address, so it can be stored, compared and taken apart
// as in CUDA. Only an access needs the device's, and finds it in the table of docs/formats.md
// unless it goes through an argument.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes::derived {

/// Returns a copy of a finished kernel that takes the table after its own arguments. It calls
/// copies too, and is not marked as a kernel.
ir::Function &look_up_addresses(ir::Module &module, const ir::Function &kernel);

}  // namespace cutocl::passes::derived
