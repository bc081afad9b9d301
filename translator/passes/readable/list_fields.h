// Shortens the constructors that only fill in their fields.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// `T self; self.a = x; self.b = y; return self;` becomes `return (T){x, y};`.
void list_fields(ir::Module &module, Context &context);

}  // namespace cutocl::passes
