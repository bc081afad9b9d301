// Finds the operations by which a thread looks at what others are writing, also within calls.
#pragma once

#include "analysis/progress/dependence.h"

#include <llvm/ADT/DenseMap.h>

namespace cutocl::analysis {

/// The later kinds are the likelier to be part of a wait.
enum class PollKind : std::uint8_t {
  Swap,   // a compare-and-swap that expects what it has seen, and fails only if another succeeds
  Count,  // an atomic sum
  Read,   // a volatile load, or an atomic that may leave the memory as it is
  Lock,   // any other exchange
};

struct Poll {
  PollKind kind = PollKind::Swap;
  ir::Space space = ir::Space::Global;
  const ir::Expr *at = nullptr;  // the lvalue, the atomic, or a call that leads to them
  /// It is a Swap only if this parameter of the function holds, or points to, what was seen.
  std::optional<size_t> expected;
};

class Polls {
public:
  /// Each function comes after those that it calls.
  explicit Polls(const std::vector<ir::Function *> &functions);

  /// Those in the expressions, which are of the code that `dependence` lists.
  [[nodiscard]] std::vector<Poll> in(const Dependence::Exprs &exprs,
                                     const Dependence &dependence) const;
  [[nodiscard]] bool any_in(const ir::Stmt &stmt) const;

private:
  struct Scope;

  void summarise(const ir::Function &function);
  void add(const ir::Expr &expr, const Scope &scope, std::vector<Poll> &found) const;
  void expect(Poll &poll, const ir::Expr &value, const Scope &scope, ir::VariableSet &seen) const;

  /// The likeliest poll of each function, outside its loops.
  llvm::DenseMap<const ir::Function *, Poll> summaries_;
};

}  // namespace cutocl::analysis
