// Lists what the statements of a loop or function set, and follows values back through them.
#pragma once

#include "analysis/syntax.h"

#include <llvm/ADT/ArrayRef.h>

namespace cutocl::analysis {

/// The variable or pointer through which an lvalue or an address is reached.
const ir::Variable *base_of(const ir::Expr &expr);

/// It takes no account of order, and treats all that is reached through one variable as one.
class Dependence {
public:
  using Exprs = std::vector<const ir::Expr *>;

  struct Step {
    const ir::Variable *target = nullptr;
    const ir::Expr *value = nullptr;   // for `a += b` or `f(&a)`, the whole operation
    const ir::Expr *effect = nullptr;  // the assignment or call; null for a declaration
    Exprs conditions;                  // that it stands under
  };

  explicit Dependence(const ir::Block &body);
  /// Of one round: the loop's condition, body and step.
  explicit Dependence(const ir::Stmt &loop);

  /// The expressions, and all from which their variables get values. `with_control` adds the
  /// conditions under which they get them.
  [[nodiscard]] Exprs slice(Exprs from, bool with_control) const;

  std::vector<Step> steps;
  Exprs exits;      // the conditions that bear on leaving the loop
  Exprs continues;  // those that bear on ending a round early

private:
  void add(const ir::Block &block, const llvm::DenseSet<const ir::Stmt *> &leaving);
  void add(const ir::Expr &root);

  Exprs conditions_;
};

/// Whether each round of the loop either evaluates a node that passes the test, or is the last.
bool in_every_round(const ir::Stmt &loop, llvm::function_ref<bool(const ir::Expr &)> test);

}  // namespace cutocl::analysis
