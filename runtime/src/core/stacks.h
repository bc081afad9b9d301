// Gives PoCL's threads stacks that are large enough. One of them runs a whole block, and keeps the
// private memory of all its threads there.
#pragma once

#include <cstddef>

namespace cutocl::runtime {

/// While it lives, new threads get large stacks by default. PoCL offers no other way to ask.
class LargeStacks {
public:
  /// Where address space is scarce, takes a small share of it, or else `needed` for each thread.
  explicit LargeStacks(size_t needed);
  LargeStacks(const LargeStacks &) = delete;
  ~LargeStacks();

private:
  size_t previous_;
};

}  // namespace cutocl::runtime
