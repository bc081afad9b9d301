// Finds the loops that may be waiting for someone else, whatever else they do meanwhile.
#pragma once

#include "ir/ir.h"

#include <llvm/ADT/DenseSet.h>

namespace cutocl::analysis {

/// Whether the operation may read what another thread is writing.
bool reads_afresh(const ir::Expr &expr);
/// Whether a compiler must repeat even plain loads after it.
bool forgets_loads(const ir::Expr &expr);
/// Whether it is one of the functions in cutocl/device/system.h that record a fault.
bool records_fault(const ir::Function &function);

class Polling {
public:
  /// Each function comes after those that it calls.
  explicit Polling(const std::vector<ir::Function *> &functions);

  /// A loop with a step, whose condition polls nothing, is taken to be counting.
  [[nodiscard]] bool may_wait(const ir::Stmt &stmt) const;
  /// Whether the function, or one that it calls, has such a loop.
  [[nodiscard]] bool waits_in(const ir::Function *function) const {
    return waiting_.contains(function);
  }
  /// For a function that is made later, after those that it calls.
  void add(const ir::Function &function);

private:
  [[nodiscard]] bool polls(const ir::Expr &expr) const;

  llvm::DenseSet<const ir::Function *> polling_, waiting_;
};

}  // namespace cutocl::analysis
