// Takes the pointers to string literals out of constant tables, which Mesa and Oclgrind cannot
// load.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// A read of such a pointer becomes a call of a function that switches on its place in the table.
/// A table stays as it is if a kernel takes the address of a part with pointers, or copies one.
void replace_string_tables(ir::Module &module, Context &context);

}  // namespace cutocl::passes
