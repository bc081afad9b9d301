// Prints the items of a file in a given order. It decides nothing but the text's looks.
#pragma once

#include "emit/hooks.h"
#include "emit/outline.h"
#include "emit/selection.h"

#include <llvm/ADT/ArrayRef.h>

namespace cutocl::emit {

struct Printing {
  const Outline &outline;  // whose names have been assigned
  Hooks hooks;
  Selections selections;
  bool has_line_directives = false;
};

/// `comments` come before the items.
std::string print_items(llvm::ArrayRef<Item> items, const Printing &printing,
                        const ir::Comments &comments = {});

}  // namespace cutocl::emit
