// Names the copies of a function or record after the spaces in which they differ.
#pragma once

#include "ir/type.h"

namespace cutocl::passes::spaces {

/// `copies` holds the parameter or field types of each copy. Returns a suffix such as
/// "_global_local" for each, which is empty if there is only one copy.
std::vector<std::string>
distinguishing_suffixes(const std::vector<std::vector<ir::TypeRef>> &copies,
                        const ir::TypeRef &generic_pointer);

}  // namespace cutocl::passes::spaces
