// Shortens a cycle by inlining a function that only passes calls on, as a dispatcher does.
#pragma once

#include "ir/cycles.h"

namespace cutocl::passes::recursion {

/// Needs marked tail calls, and returns whether it found such a function. A call that then turns
/// out to leave the cycle no longer needs the stack.
bool inline_forwarder(ir::Module &module, const ir::Cycle &cycle);

}  // namespace cutocl::passes::recursion
