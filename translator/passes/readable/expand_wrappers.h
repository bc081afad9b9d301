// Replaces the calls of libraries' functions that say no more than their bodies do.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Expands a call if, with its constant arguments, the function comes to a part of a parameter, a
/// constant, one operator or a list of such values. Its assertions on those constants go too.
void expand_accessors(ir::Module &module, Context &context);

/// The same, and for functions that only make another call. Passes before the last few must still
/// see in which library such a call stands.
void expand_forwarders(ir::Module &module, Context &context);

}  // namespace cutocl::passes
