// Ports sources into a folder that builds with a C++ compiler, CMake and the runtime.
#pragma once

#include "tools/cutocl/project.h"

namespace cutocl::tools {

struct PortRequest {
  unsigned jobs = 1;
  nvcc::Request options;  // those on the command line; `output` is the folder
  std::vector<ProjectFile> files;
};

/// Writes what translates even if some sources do not. Returns the exit status.
int make_port(const PortRequest &request);

}  // namespace cutocl::tools
