// Tells a person at a terminal why nothing happens while a driver compiles.
#pragma once

#include <string_view>
#include <thread>

namespace cutocl::runtime {

/// Once it has lived for two seconds it starts a line on standard error, if that is a terminal, and
/// adds a dot each second.
class BuildNotice {
public:
  explicit BuildNotice(std::string_view source_name);

private:
  std::jthread thread_;
};

}  // namespace cutocl::runtime
