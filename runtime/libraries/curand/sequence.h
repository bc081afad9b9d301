// The order in which cuRAND's host interface interleaves the subsequences of a generator.
#pragma once

#include <curand_kernel.h>

#include <cstdint>
#include <span>
#include <vector>

namespace cutocl::random {

/// Each of kLanes subsequences yields kRun results in turn.
template <class State> struct Order;

template <> struct Order<curandStateXORWOW> {
  static constexpr std::uint64_t kLanes = 4096, kRun = 1;
  static void next_lane(curandStateXORWOW &state) { skipahead_sequence(1, &state); }
};

template <> struct Order<curandStatePhilox4_32_10> {
  static constexpr std::uint64_t kLanes = 65536, kRun = 4;
  static void next_lane(curandStatePhilox4_32_10 &state) { skipahead_sequence(1, &state); }
};

template <> struct Order<curandStateMRG32k3a> {
  static constexpr std::uint64_t kLanes = 81920, kRun = 1;

  // Unlike skipahead_subsequence, this computes the matrices once.
  static void next_lane(curandStateMRG32k3a &state) {
    namespace mrg = __cutocl::mrg;
    static const mrg::Matrix first = mrg::jump<mrg::First>(mrg::kSubsequenceExponent);
    static const mrg::Matrix second = mrg::jump<mrg::Second>(mrg::kSubsequenceExponent);
    mrg::repeat<mrg::First>(first, 1, state.s1);
    mrg::repeat<mrg::Second>(second, 1, state.s2);
  }
};

template <> struct Order<curandStateMtgp32> {
  static constexpr std::uint64_t kLanes = 1, kRun = 1;
  static void next_lane(curandStateMtgp32 & /*state*/) {}
};

template <class State> void seed_lane(std::uint64_t seed, std::uint64_t offset, State &state) {
  curand_init(seed, 0, offset, &state);
}

/// It cannot skip ahead.
inline void seed_lane(std::uint64_t seed, std::uint64_t /*offset*/, curandStateMtgp32 &state) {
  __cutocl::twister::seed(static_cast<unsigned>(seed ^ seed >> 32U), &state);
}

template <class State> class Sequence {
public:
  /// Whether a pair of normal deviates counts as one result, and so cannot be split.
  static constexpr bool kPairIsOneResult = Order<State>::kRun == 1;

  Sequence(std::uint64_t seed, std::uint64_t offset) : position_(offset - offset % kRound) {
    State state = {};
    seed_lane(seed, offset / kRound * kRun, state);
    lanes_.reserve(kLanes);
    for (; lanes_.size() < kLanes; Order<State>::next_lane(state))
      lanes_.push_back(state);
    while (position_ < offset)
      curand(take(1));
  }

  /// The offset at which cuRAND goes on after a change of seed.
  [[nodiscard]] std::uint64_t runs_taken() const { return position_ / kRun; }

  /// The position decides which lane is next. Moving it leaves the lanes' states as they are.
  [[nodiscard]] std::uint64_t position() const { return position_; }
  void move_to(std::uint64_t position) { position_ = position; }
  /// Moves past `count` values that are drawn singly or in pairs.
  void pass_over(std::uint64_t count, bool in_pairs) {
    position_ += in_pairs ? (count + 1) / 2 * (kPairIsOneResult ? 1 : 2) : count;
  }

  /// Fills `output` with draw(state).
  template <class T> void fill(std::span<T> output, auto draw) {
    for (T &value : output)
      value = draw(take(1));
  }

  /// Fills `output` with the x and y of draw(state).
  template <class T> void fill_pairs(std::span<T> output, auto draw) {
    for (std::size_t i = 0; i < output.size(); i += 2) {
      const auto pair = draw(take(kPairIsOneResult ? 1 : 2));
      output[i] = pair.x;
      if (i + 1 < output.size())
        output[i + 1] = pair.y;
    }
  }

private:
  static constexpr std::uint64_t kLanes = Order<State>::kLanes, kRun = Order<State>::kRun;
  static constexpr std::uint64_t kRound = kLanes * kRun;

  State *take(std::uint64_t results) {
    State &lane = lanes_[position_ / kRun % kLanes];
    position_ += results;
    return &lane;
  }

  std::vector<State> lanes_;
  std::uint64_t position_;
};

}  // namespace cutocl::random
