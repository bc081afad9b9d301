// Counts the bytes of a pool's or of the graphs' allocations.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

namespace cutocl::runtime {

class Tally {
public:
  /// The bytes count for as long as the result lives.
  std::shared_ptr<void> count(std::uint64_t bytes) {
    highest = std::max(highest, *current_ += bytes);
    return {nullptr, [current = current_, bytes](void *) { *current -= bytes; }};
  }
  std::uint64_t current() const { return *current_; }

  std::uint64_t highest = 0;

private:
  std::shared_ptr<std::uint64_t> current_ = std::make_shared<std::uint64_t>();
};

}  // namespace cutocl::runtime
