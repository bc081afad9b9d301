// Follows the paths through one round of a loop, to see whether any leads into another.
#pragma once

#include "analysis/progress/dependence.h"

namespace cutocl::analysis {

/// What is taken to be so on each path. Any of them may be left out.
struct Premises {
  llvm::function_ref<std::optional<bool>(Node)> truth;  // of a node, where false is the value 0
  NodeTest succeeds;  // the compare-and-swap finds what it expects
  NodeTest ends_path;
};

/// True in doubt.
bool may_go_round(const Dependence &flow, const Scope &loop, const Premises &premises);

/// Whether each round either evaluates a node that passes the test, or is the last.
inline bool in_every_round(const Dependence &flow, const Scope &loop, NodeTest test) {
  return !may_go_round(flow, loop, {.ends_path = test});
}

}  // namespace cutocl::analysis
