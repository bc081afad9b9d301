// Takes meetings out of expressions, so that all threads reach them.
#pragma once

#include "analysis/uniformity/uniformity.h"
#include "passes/target/converge/guards.h"

namespace cutocl::passes::warp {

/// For each function with partial calls, its copy that takes a flag as its last argument.
using PartialCopies = llvm::DenseMap<const ir::Function *, ir::Function *>;

class Extractor {
public:
  Extractor(ir::Module &module, const analysis::Meetings &meetings,
            const analysis::Divergence &facts, const PartialCopies &copies)
      : module_(module), meetings_(meetings), facts_(facts), copies_(copies) {}

  /// Adds the meetings to `out`, and returns the rest for the threads with `flag` to evaluate.
  ir::Expr rest_of(const ir::Expr &expr, ir::Variable *flag, GuardedBlock &out) const;
  /// Adds all that an expression statement does.
  void add_effects(const ir::Expr &expr, ir::Variable *flag, GuardedBlock &out) const;
  void add_declaration(const ir::Stmt &stmt, ir::Variable *flag, GuardedBlock &out) const;

private:
  ir::Expr meeting_for_all(const ir::Expr &expr, ir::Variable *flag, GuardedBlock &out) const;
  ir::Expr rest_of_short_circuit(const ir::Expr &expr, ir::Variable *flag, GuardedBlock &out) const;
  ir::Expr abstain(ir::Expr operation, ir::Variable &flag, GuardedBlock &out) const;
  ir::Variable &keep(const char *name, ir::Expr value, GuardedBlock &out) const;

  ir::Module &module_;
  const analysis::Meetings &meetings_;
  const analysis::Divergence &facts_;
  const PartialCopies &copies_;
};

}  // namespace cutocl::passes::warp
