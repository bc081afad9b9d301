#include "emit/references.h"

namespace cutocl::emit {
namespace {

template <class... Cases> struct Overloaded : Cases... {
  using Cases::operator()...;
};

Owner owner_at(const Location &location) {
  return location.is_authors() ? Owner::Author : Owner::Library;
}

}  // namespace

Owner owner_of(const Item &item) {
  return std::visit(
      Overloaded{[](const Chunk *) { return Owner::Support; },
                 [](const Enumeration &all) { return owner_at(all.enumerators.front()->location); },
                 [](const RecordDeclaration &own) { return owner_at(own.record->location); },
                 [](const RecordDefinition &own) { return owner_at(own.record->location); },
                 [](const Macro &) { return Owner::Author; },
                 []<class Entity>(Entity *const entity) -> Owner
                   requires requires { entity->location; }
                 { return owner_at(entity->location); },
                 [](const Prototype &) { return Owner::Support; },
                 [](const OffsetWrapper &) { return Owner::Support; },
                 [](const Lines &) { return Owner::Support; }},
                 item.definition);
}

const ir::Function *function_of(const Item &item) {
  const auto *function = std::get_if<ir::Function *>(&item.definition);
  return function != nullptr ? *function : nullptr;
}

std::vector<std::string> names_defined_by(const Item &item) {
  using Names = std::vector<std::string>;
  return std::visit(Overloaded{[](const Chunk *chunk) { return chunk->names; },
                               [](const Enumeration &all) {
                                 Names names;
                                 for (const ir::Constant *enumerator : all.enumerators)
                                   names.push_back(enumerator->name);
                                 return names;
                               },
                               [](const RecordDeclaration &own) { return Names{own.record->name}; },
                               [](const RecordDefinition &own) { return Names{own.record->name}; },
                               [](const Macro &macro) { return Names{macro.name}; },
                               []<class Entity>(Entity *const entity) -> Names
                                 requires requires { entity->name; }
                               { return {entity->name}; },
                               [](const Prototype &) { return Names(); },
                               [](const OffsetWrapper &) { return Names(); },
                               [](const Lines &) { return Names(); }},
                               item.definition);
}

Item as_declared(const Item &item) {
  const ir::Function *function = function_of(item);
  return function != nullptr ? Item{Prototype{function}, item.guard} : item;
}

References::References(const Printing &printing) : printing_(printing) {
  for (const Item &item : printing.outline.items)
    for (const std::string &name : names_defined_by(item))
      definitions_[name].push_back(&item);
}

llvm::StringSet<> References::words_of(const Item &item) const {
  const std::string text = print_items(item, printing_);
  llvm::StringSet<> words;
  for (const std::string_view word : identifiers(text))
    words.insert(word);
  return words;
}

References::Items References::reached_from(llvm::ArrayRef<Item> users,
                                           llvm::function_ref<Item(const Item &)> shown) const {
  Items reached;
  std::vector<Item> open = users;
  while (!open.empty()) {
    const llvm::StringSet<> words = words_of(open.back());
    open.pop_back();
    for (const llvm::StringRef word : words.keys())
      for (const Item *item : definitions_.lookup(word))
        if (reached.insert(item).second)
          open.push_back(shown(*item));
  }
  return reached;
}

}  // namespace cutocl::emit
