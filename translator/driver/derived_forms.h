// Adds the forms that only a machine reads, for the launches that no direct form can serve.
#pragma once

#include "emit/support_library.h"
#include "ir/ir.h"
#include "module/description.h"
#include "passes/context.h"

namespace cutocl::driver {

/// Takes the finished module, once its own text has been printed and described, and leaves it with
/// no kernels. Each kernel gets the cheapest form that is right for any block on any device.
void add_derived_forms(ir::Module &module, module::Description &description,
                       emit::SupportLibrary &library, const passes::Context &context);

}  // namespace cutocl::driver
