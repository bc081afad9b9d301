#include "emit/print_module.h"

#include "emit/author_first.h"
#include "emit/preamble.h"
#include "emit/references.h"
#include "emit/restore_macros.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::emit {
namespace {

/// Support code comes first, and keeps OpenCL's own types.
std::vector<Item> in_order_of_use(const Outline &outline) {
  const auto rest = llvm::find_if(
      outline.items, [](const Item &item) { return owner_of(item) != Owner::Support; });
  std::vector<Item> items(outline.items.begin(), rest);
  add_aliasing_types(items, outline);
  items.insert(items.end(), rest, outline.items.end());
  return items;
}

}  // namespace

std::string print_module(Outline outline, const ir::Comments &comments, const CodeOptions &options,
                         const Hooks &hooks) {
  const Printing printing = {outline, hooks, selection_conditions(outline),
                             options.line_directives};
  if (outline.style != Style::Machine)
    restore_macros(outline);
  std::vector<Item> items;
  add_extensions(items, outline);
  add_lines(items, contraction_pragma(options));
  add_lines(items, hooks.defaults());
  llvm::append_range(items, outline.style == Style::Machine ? in_order_of_use(outline)
                                                            : with_author_first(printing));
  return print_items(items, printing, comments);
}

}  // namespace cutocl::emit
