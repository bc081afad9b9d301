// Turns the small copies and fills among a burst of launches into launches, so that they do not
// break its chain.
#pragma once

#include "launch/launch.h"
#include "memory/transfer.h"

namespace cutocl::runtime {

/// Serves the streams of one device.
class SmallTransfers {
public:
  SmallTransfers(Heap &heap, Memory &memory, Modules &modules, Launcher &launcher)
      : heap_(heap), memory_(memory), modules_(modules), launcher_(launcher) {}

  // These return false, and do nothing, unless that pays.
  bool launch(Stream &stream, const Copy &copy);
  bool launch(Stream &stream, const Fill &fill);

private:
  bool is_small(const Stream &stream, const cudaExtent &extent) const;
  bool is_plain(const char *start) const;
  bool launch(Stream &stream, std::string_view kernel, char *to, void *second, size_t bytes);

  Heap &heap_;
  Memory &memory_;
  Modules &modules_;
  Launcher &launcher_;
  size_t seen_ = 0;
};

}  // namespace cutocl::runtime
