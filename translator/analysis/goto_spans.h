// Finds the statements that gotos can jump over.
#pragma once

#include "analysis/syntax.h"

namespace cutocl::analysis {

/// For each label, the shortest run of statements that holds it and the gotos that lead to it.
std::vector<Statements> goto_spans(const ir::Block &body);

}  // namespace cutocl::analysis
