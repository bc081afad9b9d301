// Finds the private variables that a pointer may reach without a compiler knowing which it is.
#pragma once

#include "analysis/escapes.h"

namespace cutocl::analysis {

/// A *choice* is where a private pointer comes to depend on the path that a thread took, or on an
/// index or an integer. The functions must be free of recursion, and stay as they are.
class PointerChoices {
public:
  /// It may hold more, but none if the function and its callees make no choice.
  ir::VariableSet candidates_in(const ir::Function &function);

private:
  struct Summary {
    bool chooses = false;
    bool stores_for_caller = false;  // it puts a private pointer into an object that it was given
  };
  class Walker;

  Summary summary_of(const ir::Function &function);

  Escapes escapes_;
  std::unordered_map<const ir::Function *, Summary> summaries_;
};

}  // namespace cutocl::analysis
