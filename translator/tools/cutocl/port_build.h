// The CMakeLists.txt of a port.
#pragma once

#include "driver/translate.h"
#include "tools/nvcc/request.h"
#include "tools/support/installation.h"

namespace cutocl::tools {

/// What -include names: a file of the port, or a name for the include folders to resolve.
struct ForcedInclude {
  std::string name;
  bool is_in_port = false;
};

/// One source of a port, and what it is compiled with. Relative paths start in the port.
struct PortSource {
  PortedUnit unit;  // of a C or C++ source, it names no kernels
  const nvcc::Request *options = nullptr;
  std::vector<ForcedInclude> forced_includes;  // a CUDA source has its own written into it
};

/// One program for each source that defines main, or else a library that is named for `root`, the
/// sources' folder. `linking` names the libraries.
std::string port_build_file(const std::vector<PortSource> &sources, const std::string &root,
                            const nvcc::Request &linking, const Installation &installation);

}  // namespace cutocl::tools
