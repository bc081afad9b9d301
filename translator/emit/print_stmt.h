// Prints statements.
#pragma once

#include "emit/writer.h"
#include "ir/ir.h"

namespace cutocl::emit {

/// Writes the statements at the writer's present indentation, without braces around them.
void print_statements(const ir::Block &block, Writer &out);

}  // namespace cutocl::emit
