// Reads a port's OpenCL C, which its author may have edited, back into the IR.
#pragma once

#include "ir/ir.h"
#include "read/request.h"

namespace cutocl::read {

struct Port {
  /// As the common passes leave a module, but that its kernels have their arguments, all except the
  /// warps' scratch memory. A parameter of the host's has no `type` unless the edit has left it
  /// alone.
  ir::Module module;
  std::vector<std::vector<module::Argument>> arguments;  // of each kernel as it is written
  bool contracts = true;                                 // no pragma forbids fusing products
};

/// Nothing after an error, or after a warning of what the IR cannot hold.
std::optional<Port> read_port(const Request &request, Diagnostics &diagnostics);

}  // namespace cutocl::read
