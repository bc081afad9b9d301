// The values of an expression in the first two warps of a block, as far as they can be known.
//
// An unknown value is a pseudo-random 64-bit number. Sums and products of such numbers agree
// exactly when the formulas do, so `n + 1 - n` is 1 with no algebra. Any number far from zero
// counts as unknown.
#pragma once

#include "ir/ir.h"

#include <array>
#include <bit>
#include <map>

namespace cutocl::analysis {

inline constexpr unsigned kLanes = 64;
inline constexpr unsigned kWarpSize = 32;

/// A set of threads.
using Lanes = std::uint64_t;
inline constexpr Lanes kAllLanes = ~Lanes{0};
inline constexpr Lanes kFirstWarp = 0xffffffff;

constexpr Lanes only(unsigned lane) { return Lanes{1} << lane; }

template <class Visit> void for_each_lane(Lanes lanes, const Visit &visit) {
  for (; lanes != 0; lanes &= lanes - 1)
    visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

using Number = std::uint64_t;

bool is_known(Number number);
/// The same unknown value for the same arguments.
Number unknown(Number a, Number b = 0);

struct Contents;

struct Values {
  std::array<Number, kLanes> lanes{};
  const ir::Variable *object = nullptr;      // what a pointer points into; `lanes` holds offsets
  std::shared_ptr<const Contents> contents;  // of a record, array or vector

  template <class Make> static Values from(const Make &make) {
    Values values;
    for (unsigned lane = 0; lane < kLanes; ++lane)
      values.lanes[lane] = make(lane);
    return values;
  }
  static Values all(Number number);

  [[nodiscard]] Number first(Lanes among) const { return lanes[std::countr_zero(among) % kLanes]; }
  [[nodiscard]] bool agree(Lanes among) const;
};

/// What a private object holds.
struct Contents {
  std::map<Number, Values> scalars;  // by offset
  Number seed = 0;                   // for the rest, which is unknown
  bool rest_agrees = false;

  [[nodiscard]] Values load(Number offset, const ir::TypeRef &type) const;
  void store(Number offset, const ir::TypeRef &type, const Values &values, Lanes lanes);
};

/// `a op b` for integers, where the result has `type`. An unknown truth value is the complement
/// of its opposite.
Values apply(ir::Op op, const Values &a, const Values &b, const ir::TypeRef &type);
Values convert(Values values, const ir::TypeRef &type);
Values negation(Values truth);
/// An unknown that depends on both.
Values mix(const Values &a, const Values &b);

}  // namespace cutocl::analysis
