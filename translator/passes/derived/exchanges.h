// Splits each meeting into what a thread does before it and after it.
#pragma once

#include "passes/derived/draft.h"

namespace cutocl::passes::derived {

/// Threads exchange values through the warps' scratch memory, in which each has one ulong for its
/// *offer*. A form says how they wait for each other; this class makes every operation of that.
class Exchanges {
public:
  explicit Exchanges(Draft &draft) : draft_(draft) {}
  Exchanges(const Exchanges &) = delete;
  virtual ~Exchanges() = default;

  ir::Block lower(ir::Block flat);

protected:
  /// A meeting that exchanges nothing.
  virtual void wait(const ir::Expr &meeting) = 0;
  /// A barrier. Returns for how many threads `vote` holds.
  virtual ir::Expr count(const ir::Expr &meeting, ir::Expr vote) = 0;
  /// Offers `bits`, and waits for the lanes in the meeting's mask. Returns those that took part.
  virtual ir::Expr offer(const ir::Expr &meeting, ir::Expr bits) = 0;
  struct Ballot {
    ir::Expr members, ayes;
  };
  /// The lanes that took part in a warp's vote, and those of them for which `vote` holds.
  virtual Ballot ballot(const ir::Expr &meeting, ir::Expr vote) = 0;
  /// Returns the result of a shuffle, or of a shuffle reduction.
  virtual ir::Expr shuffle(const ir::Expr &meeting);
  /// The thread has read the offers that it needs.
  virtual void withdraw() {}
  virtual ir::Expr active_lanes() = 0;

  void emit(ir::Expr effect);
  [[nodiscard]] ir::Expr offers() const;
  [[nodiscard]] static ir::Expr bits_of(ir::Expr value);
  [[nodiscard]] ir::Expr source_lane(const ir::Expr &shuffle) const;
  static bool is_reduction(const ir::Expr &shuffle);
  /// The operands after the value, as runtime/device/exchanges.cl takes them.
  static std::vector<ir::Expr> steps_of(const ir::Expr &reduction);

  Draft &draft_;
  ir::Block out_;

private:
  ir::Expr result_of(const ir::Expr &meeting);
  ir::Expr block_vote(const ir::Expr &meeting);
  ir::Expr warp_vote(const ir::Expr &meeting);
  ir::Expr over_members(const ir::Expr &meeting);
};

}  // namespace cutocl::passes::derived
