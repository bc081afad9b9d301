// Reads a port's OpenCL C, which its author may have edited, back into the IR.
#pragma once

#include "diagnostics/diagnostics.h"
#include "ir/ir.h"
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

struct Port {
  /// As the common passes leave a module, but that its kernels have their arguments, all except the
  /// warps' scratch memory. A parameter of the host's has no `type` unless the edit has left it alone.
  ir::Module module;
  std::vector<std::vector<module::Argument>> arguments;  // of each kernel as it is written
  bool contracts = true;                                 // no pragma forbids fusing products
};

/// Nothing after an error, or after a warning of what the IR cannot hold.
std::optional<Port> read_port(const Request &request, Diagnostics &diagnostics);

}  // namespace cutocl::read
