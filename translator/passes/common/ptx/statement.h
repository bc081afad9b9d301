// Translates one asm statement.
#pragma once

#include "passes/common/ptx/machine.h"

namespace cutocl::passes::ptx {

/// The statements that do what the Asm does. Throws Unsupported.
ir::Block translate_asm(const ir::Stmt &stmt, Machine &machine);

}  // namespace cutocl::passes::ptx
