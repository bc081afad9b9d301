// Times a variant against its general kernel on the program's own launches. A compiler that knows
// more usually does better, but now and then it schedules or unrolls its way to much worse.
#pragma once

#include <optional>
#include <vector>

#include "base/opencl.h"

namespace cutocl::runtime {

enum class Verdict : std::uint8_t { Untried, Kept, Slower };

class Trial {
public:
  bool needs_launches() const { return events_.size() < 2 * kPairs; }
  /// The two take turns to go first, so that work that grows or alternates favours neither.
  bool is_variants_turn() const { return is_variants(events_.size()); }
  /// Where the next launch, on a queue that records times, should put its event.
  cl_event *take_turn() { return events_.emplace_back().out(); }
  /// Untried until all its launches have ended. Launches differ in their work, so a variant is
  /// slower only if it is so in every pair.
  Verdict verdict() const;

private:
  static constexpr size_t kPairs = 5;

  static bool is_variants(size_t turn) { return (turn + 1) % 4 < 2; }

  std::vector<ClEvent> events_;
};

}  // namespace cutocl::runtime
