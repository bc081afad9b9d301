// Bounds the values of integer expressions, from masks, remainders, loop heads and conditions.
#pragma once

#include "ir/ir.h"

#include <llvm/IR/ConstantRange.h>

namespace cutocl::analysis {

/// What is known at one point of a function. It tracks only variables that cannot change while
/// they are tracked. A copy is cheap, and what it learns leaves the original as it was.
class Ranges {
public:
  /// The expression must be an integer. A bool counts as 8 bits.
  [[nodiscard]] llvm::ConstantRange of(const ir::Expr &expr) const;

  void track(const ir::Variable &variable, llvm::ConstantRange range);
  /// Narrows the tracked variables to the values with which `condition` has this `outcome`.
  void assume(const ir::Expr &condition, bool outcome);
  /// Tracks the counter of a For for the time of its body, which must not change it.
  void enter_loop(const ir::Stmt &loop, const ir::Variable &counter, const ir::Expr &start);

private:
  struct Fact {
    const ir::Variable *variable;
    llvm::ConstantRange range;
    std::shared_ptr<const Fact> earlier;
  };

  [[nodiscard]] const llvm::ConstantRange *find(const ir::Variable *variable) const;
  [[nodiscard]] llvm::ConstantRange of_builtin(const ir::Expr &call) const;
  void bound(const ir::Expr &subject, ir::Op relation, const ir::Expr &limit, bool outcome,
             bool is_swapped);

  std::shared_ptr<const Fact> facts_;
};

llvm::ConstantRange full_range(const ir::TypeRef &type);

}  // namespace cutocl::analysis
