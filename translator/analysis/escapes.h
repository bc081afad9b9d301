// Finds the variables of a function whose addresses outlast the expressions that take them.
#pragma once

#include "ir/cycles.h"
#include "ir/rewriting.h"

#include <llvm/ADT/DenseMap.h>

#include <unordered_map>

namespace cutocl::analysis {

struct Escape {
  /// Their addresses are stored in memory, become integers, or go to a function of the cycle.
  ir::VariableSet kept;
  /// For each plain pointer variable, the variables that it may point into.
  llvm::DenseMap<const ir::Variable *, ir::VariableSet> held;
};

class Escapes {
public:
  /// What the function calls outside its cycle must be free of cycles, and stay as it is.
  Escape in(const ir::Function &function, const ir::Cycle &cycle);

private:
  /// What a function does with the pointer that a parameter brings.
  struct Fate {
    bool is_kept = false, is_returned = false;
  };
  class Tracer;

  const std::vector<Fate> &fates_in(const ir::Function &function);

  std::unordered_map<const ir::Function *, std::vector<Fate>> fates_;
};

}  // namespace cutocl::analysis
