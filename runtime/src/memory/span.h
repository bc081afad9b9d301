// Parts of a mirror.
#pragma once

#include <cstddef>
#include <vector>

namespace cutocl::runtime {

/// Bytes of a range, counted from its start.
struct Span {
  size_t start = 0, end = 0;
  [[nodiscard]] size_t size() const { return end - start; }
};

/// Adds one that lies after the others. Close ones are joined, since each becomes a call of the
/// driver.
inline void add_span(std::vector<Span> &spans, Span span) {
  constexpr size_t kLeastGap = 64 << 10;
  if (span.size() == 0)
    return;
  if (!spans.empty() && span.start - spans.back().end < kLeastGap)
    spans.back().end = span.end;
  else
    spans.push_back(span);
}

}  // namespace cutocl::runtime
