// Finds the variables of a flattened kernel that no thread needs to keep for itself.
#pragma once

#include "passes/derived/jumps.h"

namespace cutocl::passes::derived {

/// Replaces each variable that holds a cheap formula of constants by that formula. The variables
/// that the list does not declare must not change while a thread runs.
void rematerialise(ir::Block &flat);

/// The variables that are the same in all threads of converged code, with those that meetings
/// initialise. Only whole statements at the top level set them.
class Common {
public:
  /// `position` are the undeclared variables that differ between threads.
  Common(const ir::Block &flat, const Jumps &jumps, const ir::VariableSet &position);

  [[nodiscard]] bool includes(const ir::Expr &value) const;
  /// Whether the value follows from common ones and the thread's position.
  [[nodiscard]] bool is_formula(const ir::Expr &value) const;
  /// The common variable that the statement declares or sets, or null.
  [[nodiscard]] const ir::Variable *set_by(const ir::Stmt &stmt) const;

private:
  ir::VariableSet position_, own_, common_;
};

/// Whether a compiler may run threads through the code side by side, without looking for overlaps.
bool is_independent(const ir::Block &region);

/// The variables whose address the statement takes.
void add_addressed(const ir::Stmt &stmt, ir::VariableSet &variables);

}  // namespace cutocl::passes::derived
