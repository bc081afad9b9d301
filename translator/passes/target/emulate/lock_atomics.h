// Makes 64-bit atomics of 32-bit locks, for the devices that have no others.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes {

/// Whether the kernel has a 64-bit atomic that lock_atomics would replace.
bool has_wide_atomics(ir::Function &kernel);

/// Makes each a call that takes a lock unless the device has the operation. Every function that
/// reaches one, a kernel too, gets the table of locks as its last parameter.
void lock_atomics(ir::Module &module);

}  // namespace cutocl::passes
