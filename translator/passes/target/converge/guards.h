// Builds a list of statements of which some run only in the threads whose flag is set.
#pragma once

#include "analysis/syntax.h"

namespace cutocl::passes::warp {

// Throughout, a null flag stands for all threads.

/// `flag && condition`
ir::Expr under(ir::Variable *flag, ir::Expr condition);
/// The value, in a form that threads without the flag may evaluate as well.
ir::Expr masked(ir::Variable *flag, ir::Expr value);

class GuardedBlock {
public:
  /// A declaration stays visible to later statements whatever the flag.
  void add(ir::Stmt stmt, ir::Variable *flag = nullptr);
  void add_all(ir::Block statements);
  /// The flag may have changed, so what follows must test it again.
  void end_group();
  /// Gives the comments to the next statement.
  void lead_with(const ir::Comments &comments);

  /// Puts neighbours under one `if`. `needed` must stay in scope after the statements.
  [[nodiscard]] ir::Block finish(ir::VariableSet needed = {}) &&;

private:
  struct Item {
    ir::Stmt stmt;
    ir::Variable *flag = nullptr;
    bool ends_group = false;
  };

  std::vector<Item> items_;
  std::optional<ir::Comments> comments_;
};

}  // namespace cutocl::passes::warp
