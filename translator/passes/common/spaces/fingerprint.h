// Summarises types and function bodies, so that equal copies can be found by lookup.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes::spaces {

using Fingerprint = std::vector<std::uintptr_t>;

void add_type(Fingerprint &fingerprint, const ir::TypeRef &type);
/// Tells apart the copies of one function; it does not tell different functions apart.
Fingerprint fingerprint_of(const ir::Function &copy);

}  // namespace cutocl::passes::spaces
