// Finds whose each item is and which others it names, for files that do not keep the outline's
// order.
#pragma once

#include "emit/print_items.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

namespace cutocl::emit {

enum class Owner : std::uint8_t { Support, Library, Author };

Owner owner_of(const Item &item);
/// Null unless it defines one.
const ir::Function *function_of(const Item &item);
std::vector<std::string> names_defined_by(const Item &item);

/// Goes by the printed words, as macros leave no other way. So it may find too much.
class References {
public:
  using Items = std::set<const Item *>;

  explicit References(const Printing &printing);

  [[nodiscard]] llvm::StringSet<> words_of(const Item &item) const;

  /// The outline's items that `users` name, those that these name, and so on. Of each one reached,
  /// only the words of `shown` count.
  [[nodiscard]] Items reached_from(llvm::ArrayRef<Item> users,
                                   llvm::function_ref<Item(const Item &)> shown) const;

private:
  const Printing &printing_;
  llvm::StringMap<std::vector<const Item *>> definitions_;
};

/// A function's prototype, and any other item itself.
Item as_declared(const Item &item);

}  // namespace cutocl::emit
