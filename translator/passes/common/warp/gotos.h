// Keeps gotos away from the places where threads meet.
#pragma once

#include "analysis/syntax.h"
#include "passes/context.h"

namespace cutocl::passes::warp {

/// For each label, the shortest run of statements that holds it and the gotos that lead to it.
std::vector<Statements> goto_spans(const ir::Block &body);

/// Turns the gotos that jump over a barrier or warp operation into branches and loops.
/// Reports those that lead into a nested statement.
void structure_gotos(ir::Module &module, Context &context);

}  // namespace cutocl::passes::warp
