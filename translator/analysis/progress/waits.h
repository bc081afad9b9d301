// Finds the loops in which a thread waits for another.
#pragma once

#include "ir/ir.h"

#include <llvm/ADT/DenseSet.h>

namespace cutocl::analysis {

struct Wait {
  const ir::Function *function = nullptr;
  const ir::Stmt *loop = nullptr;  // or a goto that leads back
  bool is_on_shared_memory = false;
  bool may_be_for_later_block = false;  // so blocks must be resident together
};

/// The loops of a kernel, and of all that it calls, that end by what another thread writes.
llvm::DenseSet<const ir::Stmt *> polling_loops(ir::Function &kernel);

/// Those of them that do not show that they get on by themselves. In doubt, a loop waits.
/// docs/forms.md lists the proofs that count.
std::vector<Wait> find_waits(ir::Function &kernel);

}  // namespace cutocl::analysis
