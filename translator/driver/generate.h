// Turns a lowered module into OpenCL C and its description: passes, then names, then text.
#pragma once

#include "diagnostics/diagnostics.h"
#include "ir/ir.h"
#include "module/description.h"
#include "options.h"

namespace cutocl::driver {

struct DeviceCode {
  std::string source;  // self-contained OpenCL C 1.2
  module::Description description;
};

/// `name` is the source file's. Returns nothing after an error.
std::optional<DeviceCode> generate(ir::Module module, const std::string &name,
                                   const CodeOptions &options, Diagnostics &diagnostics);

}  // namespace cutocl::driver
