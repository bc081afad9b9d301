// Works out what the OpenCL C file holds: all that the kernels reach, in an order that C accepts,
// and the conditions under which each part is compiled.
#pragma once

#include "emit/aliasing.h"
#include "emit/extensions.h"
#include "emit/item.h"
#include "emit/support_library.h"
#include "ir/ir.h"
#include "options.h"

namespace cutocl::emit {

struct Outline {
  std::vector<Item> items;
  std::vector<Extensions> kernel_extensions;  // in the order of ir::kernels
  Extensions required;                        // by every kernel, so that nothing is guarded by them
  Extensions optional;                        // all others that the file can use
  Aliasing aliasing;
  Style style = Style::Machine;
};

/// The outline points into the module and the library. Only support code has conditions in a plain
/// one.
Outline make_outline(ir::Module &module, SupportLibrary &library, Style style = Style::Machine);

}  // namespace cutocl::emit
