// Works out what the OpenCL C file holds: all that the kernels reach, in an order that C accepts,
// and the conditions under which each part is compiled.
#pragma once

#include "emit/aliasing.h"
#include "emit/extensions.h"
#include "emit/item.h"
#include "emit/support_library.h"
#include "ir/ir.h"

namespace cutocl::emit {

struct Outline {
  std::vector<Item> items;
  std::vector<Extensions> kernel_extensions;  // in the order of ir::kernels
  Extensions required;                        // by every kernel, so that nothing is guarded by them
  Extensions optional;                        // all others that the file can use
  Aliasing aliasing;
};

/// The outline points into both arguments.
Outline make_outline(ir::Module &module, SupportLibrary &library);

}  // namespace cutocl::emit
