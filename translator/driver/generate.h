// Turns a lowered module into OpenCL C and its description: passes, then names, then text.
#pragma once

#include "diagnostics/diagnostics.h"
#include "driver/plain_code.h"
#include "ir/ir.h"
#include "module/description.h"
#include "options.h"

namespace cutocl::driver {

struct DeviceCode {
  std::string source;  // self-contained OpenCL C 1.2
  module::Description description;
  PlainFactsBySymbol plain_facts;
  std::optional<PlainCode> plain;  // for a port
};

/// `name` is the source file's. Returns nothing after an error.
std::optional<DeviceCode> generate(ir::Module module, const std::string &name,
                                   const CodeOptions &options, Diagnostics &diagnostics);
/// The same for a module that was read from a port's OpenCL C.
std::optional<DeviceCode> generate_again(ir::Module module, const std::string &name,
                                         const CodeOptions &options, Diagnostics &diagnostics);

}  // namespace cutocl::driver
