// Finds the loops in which a thread waits for another.
#pragma once

#include "analysis/meetings.h"
#include "analysis/progress/polls.h"

namespace cutocl::analysis {

struct Wait {
  const ir::Stmt *loop = nullptr;  // or a goto that leads back
  Poll poll;
};

class Waits {
public:
  /// Each function comes after those that it calls.
  explicit Waits(const std::vector<ir::Function *> &functions) : polls_(functions) {}

  /// The function's loops that end by what another thread writes, unless they are sure to get on
  /// without it, as a loop around a compare-and-swap is.
  [[nodiscard]] llvm::DenseSet<const ir::Stmt *> may_spin(const ir::Function &function) const;

  /// Those of them that show no sign of working through data. In doubt, a loop waits.
  [[nodiscard]] std::vector<Wait> in(const ir::Function &function, const Meetings &meetings) const;

private:
  [[nodiscard]] std::vector<Poll> awaited(const ir::Stmt &loop, const Dependence &round) const;
  [[nodiscard]] std::vector<Wait> by_goto(const ir::Function &function) const;
  [[nodiscard]] bool is_own_doing(const Poll &poll, const Dependence &round) const;

  Polls polls_;
};

}  // namespace cutocl::analysis
