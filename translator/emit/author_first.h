// Orders a self-contained file so that only declarations stand before the author's code.
#pragma once

#include "emit/print_items.h"

namespace cutocl::emit {

/// The outline's items, with the prototypes, macros and wrappers that this order calls for.
std::vector<Item> with_author_first(const Printing &printing);

}  // namespace cutocl::emit
