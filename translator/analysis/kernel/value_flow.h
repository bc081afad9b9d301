// Lists the ways in which values reach the variables of a kernel and of all that it calls.
#pragma once

#include "ir/ir.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace cutocl::analysis {

/// Ignores the order of statements, the parts of a variable, and who called a function.
class ValueFlow {
public:
  /// A variable, a function's result, or all private memory that pointers reach.
  using Cell = const void *;

  struct Edge {
    Cell target;                               // null for memory that threads share
    const ir::Expr *value;                     // for a compound assignment, all of it
    std::vector<const ir::Expr *> conditions;  // of the statements around it
  };

  explicit ValueFlow(ir::Function &kernel);

  [[nodiscard]] Cell cell_of(const ir::Variable &variable) const;
  /// What the expression reads, if it is an lvalue outside shared memory or a call. Else null.
  [[nodiscard]] Cell cell_of(const ir::Expr &expr) const;

  /// Merges `fact_of(edge)` into each edge's target with |, until that changes nothing.
  template <class Fact, class FactOf>
  void propagate(llvm::DenseMap<Cell, Fact> &facts, const FactOf &fact_of) const {
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (const Edge &edge : edges) {
        const Fact known = facts.lookup(edge.target), merged = known | fact_of(edge);
        has_changed |= merged != known;
        facts[edge.target] = merged;
      }
    }
  }

  const std::vector<ir::Function *> functions;
  std::vector<Edge> edges;

private:
  void add_edges(const ir::Function &function, const ir::Block &block,
                 const std::vector<const ir::Expr *> &outer);
  void add_edges(const ir::Expr &expr, const std::vector<const ir::Expr *> &conditions);

  llvm::DenseSet<const ir::Variable *> exposed_;  // their addresses are taken
};

/// The pointer through which an lvalue is reached, or null.
const ir::Expr *pointer_behind(const ir::Expr &lvalue);

}  // namespace cutocl::analysis
