// Puts statements directly after operations that may stand in the middle of an expression.
#pragma once

#include "ir/ir.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutocl::passes {

struct Sequels {
  llvm::function_ref<bool(const ir::Expr &)> has_one;
  llvm::function_ref<ir::Block(const ir::Expr &)> make;
  /// If given, an operand to the left of an operation is evaluated before it if it passes this.
  llvm::function_ref<bool(const ir::Expr &)> goes_first;
};

/// Gives each operation that has a sequel a statement of its own, and puts the sequel after it.
void add_sequels(ir::Module &module, ir::Block &block, const Sequels &sequels);

}  // namespace cutocl::passes
