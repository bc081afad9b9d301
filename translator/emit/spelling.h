// Decides where the author's spelling of a type can be kept.
#pragma once

#include "ir/ir.h"

namespace cutocl::emit {

/// The type's typedef, if that name still means this very type.
const ir::Alias *usable_alias(const ir::TypeRef &type);
/// The array's bound as the author wrote it, if OpenCL C can take it so.
const ir::Expr *usable_bound(const ir::TypeRef &array);

}  // namespace cutocl::emit
