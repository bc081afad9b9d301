// Judges a trial by the times of its events.
#include "program/trial.h"

#include <algorithm>

namespace cutocl::runtime {
namespace {

/// A smaller difference is noise.
constexpr double kMargin = 1.02;

}  // namespace

Verdict Trial::verdict() const try {
  if (needs_launches())
    return Verdict::Untried;
  if (std::ranges::any_of(events_, [](cl_event event) { return !event; }))
    return Verdict::Kept;  // the general kernel may lack the registers for these launches
  if (!std::all_of(events_.rbegin(), events_.rend(), is_complete))
    return Verdict::Untried;
  // The first pair warms the caches.
  for (size_t turn = 2; turn < events_.size(); turn += 2) {
    const size_t variant = is_variants(turn) ? turn : turn + 1, general = variant ^ 1;
    if (duration_of(events_[variant]) <= kMargin * duration_of(events_[general]))
      return Verdict::Kept;
  }
  return Verdict::Slower;
} catch (const Error &) {
  return Verdict::Kept;  // the program's next wait reports a launch that failed
}

}  // namespace cutocl::runtime
