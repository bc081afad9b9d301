// Turns a program's texts and NVRTC's options into a module, by running cutocl-nvcc.
#pragma once

#include <nvrtc.h>

#include <map>
#include <string>
#include <vector>

namespace cutocl::nvrtc {

struct Sources {
  std::string name, text;
  std::map<std::string, std::string> headers;
};

/// Ends an NVRTC call with `result`.
struct Failure {
  nvrtcResult result;
  std::string log;
};

struct Compiled {
  std::string image, log;
};

Compiled compile(const Sources &sources, const std::vector<std::string> &options);

}  // namespace cutocl::nvrtc
