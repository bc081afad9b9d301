// Tells how a loop gets from one round to the next: by counting, by probing, or along links.
#pragma once

#include "analysis/progress/rounds.h"

namespace cutocl::analysis {

class Motion {
public:
  /// `deciding` is all that bears on leaving the loop. A round that evaluates one of `excuses` may
  /// stay where it is.
  Motion(const Dependence &flow, const Scope &loop, const Nodes &deciding, Nodes excuses = {});

  /// Whether the value only rises or only falls from round to round, and without bound.
  [[nodiscard]] bool grows(Node value) const;
  /// Whether the access is to a place that no earlier round has had.
  [[nodiscard]] bool goes_ahead(Node access) const;
  /// Whether its address changes in each round. It may come back.
  [[nodiscard]] bool moves(Node access) const;
  /// Whether its address is read from the memory that it looks at, or from a list that has an end.
  [[nodiscard]] bool follows_links(Node access) const;
  /// Whether a test of a value that grows ends the loop.
  [[nodiscard]] bool is_bounded() const;

private:
  /// Whether the round sets it anew from the value that it had.
  [[nodiscard]] bool is_carried(Node object) const;
  [[nodiscard]] bool is_counter(Node object) const;
  [[nodiscard]] bool is_link(Node value) const;
  /// Whether some test of such a value is enough to end the loop.
  [[nodiscard]] bool ends_by(NodeTest is_tested) const;

  const Dependence &flow_;
  const Scope &loop_;
  const Nodes &deciding_;
  const Nodes excuses_;
  mutable llvm::DenseMap<Dependence::Cell, bool> carried_;
  mutable NodeSet open_;  // the values that grows() is following
};

bool is_comparison(const ir::Expr &expr);

}  // namespace cutocl::analysis
