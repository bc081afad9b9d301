// What is to be read, and what the reader needs of its caller.
#pragma once

#include "diagnostics/diagnostics.h"
#include "module/description.h"

#include <functional>

namespace cutocl::read {

struct Request {
  std::string path;
  std::string runtime_headers;  // near which Clang's own headers are
  /// How the names of the port's two headers end. The first is not read.
  std::string support_suffix, library_suffix;
  const module::Description &description;  // of the code before the edit
  /// The support code that the files need. The first is that of `path`.
  std::function<std::string(const std::vector<SourceFile> &)> support_for;
};

/// Valid OpenCL C that the IR cannot hold.
struct Underivable {
  Location location;
  std::string construct;
};

}  // namespace cutocl::read
