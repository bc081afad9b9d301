#include "emit/print_port.h"

#include "emit/preamble.h"
#include "emit/references.h"
#include "emit/restore_macros.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::emit {

PortTexts print_port(Outline outline, const ir::Comments &comments, const CodeOptions &options) {
  restore_macros(outline);
  const Printing printing = {outline};
  const References references(printing);
  const auto items_where = [&](const auto &test) {
    std::vector<Item> items;
    llvm::copy_if(outline.items, std::back_inserter(items), test);
    return items;
  };
  const auto is_of = [](Owner owner) {
    return [owner](const Item &item) { return owner_of(item) == owner; };
  };

  // A library's template may have been given the author's types, and those may hold the library's.
  const References::Items for_library =
      references.reached_from(items_where(is_of(Owner::Library)), as_declared);
  const References::Items early = references.reached_from(
      items_where([&](const Item &item) {
        return owner_of(item) == Owner::Author && !function_of(item) && for_library.contains(&item);
      }),
      as_declared);
  // Numbers alone, such as warpSize, are not worth a header.
  const bool has_header = !llvm::all_of(items_where(is_of(Owner::Library)), [](const Item &item) {
    return std::holds_alternative<ir::Constant *>(item.definition);
  });
  const auto is_early = [&](const Item &item) {
    if (!has_header)
      return owner_of(item) == Owner::Library;
    return early.contains(&item) && owner_of(item) != Owner::Support && !function_of(item);
  };

  std::vector<Item> library = items_where([&](const Item &item) {
    return owner_of(item) == Owner::Library && !is_early(item) && !function_of(item);
  });
  for (const Item &item : outline.items)
    if (function_of(item) && owner_of(item) == Owner::Author && for_library.contains(&item) &&
        !function_of(item)->is_kernel)
      library.push_back(as_declared(item));
  llvm::append_range(library, items_where([](const Item &item) {
                       return owner_of(item) == Owner::Library && function_of(item);
                     }));

  std::vector<Item> opening, support;
  add_lines(opening, contraction_pragma(options));
  add_extensions(support, outline);
  llvm::append_range(support, items_where(is_of(Owner::Support)));
  add_aliasing_types(support, outline);
  return {.opening = print_items(opening, printing, comments),
          .for_library = print_items(items_where(is_early), printing),
          .rest = print_items(items_where([&](const Item &item) {
                                return owner_of(item) == Owner::Author && !is_early(item);
                              }),
                              printing),
          .support = print_items(support, printing),
          .library = print_items(library, printing)};
}

}  // namespace cutocl::emit
