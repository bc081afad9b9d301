// How the threads of the looped form meet.
#pragma once

#include "passes/derived/exchanges.h"

#include <map>

namespace cutocl::passes::derived {

/// All work-items come to every meeting. For a shuffle or a vote, each first collects the values of
/// its threads in an array, and runtime/device/looped_warps.cl exchanges them.
class LoopedExchanges final : public Exchanges {
public:
  explicit LoopedExchanges(Draft &draft);

  /// Of what the lowered statements use besides their own variables.
  ir::Block declarations;

private:
  void wait(const ir::Expr &meeting) override;
  ir::Expr count(const ir::Expr &meeting, ir::Expr vote) override;
  ir::Expr offer(const ir::Expr &meeting, ir::Expr bits) override;
  Ballot ballot(const ir::Expr &meeting, ir::Expr vote) override;
  ir::Expr shuffle(const ir::Expr &meeting) override;
  void withdraw() override;
  ir::Expr active_lanes() override;

  ir::Expr members_of(const ir::Expr &meeting);
  /// Puts each thread's value in the array of this name, and returns that.
  ir::Variable &collect(const std::string &name, ir::Expr value);

  ir::Variable &tally_;
  std::map<std::string, ir::Variable *> arrays_;
  bool has_offered_ = false;
};

}  // namespace cutocl::passes::derived
