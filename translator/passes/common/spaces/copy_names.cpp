#include "passes/common/spaces/copy_names.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace cutocl::passes::spaces {
namespace {

using namespace ir;
using Words = std::vector<std::string>;

// The namer numbers the copies that these limits leave alike.
constexpr size_t kMaxWords = 4;
constexpr unsigned kMaxDepth = 6;

void add_words(const TypeRef &type, const Alias *generic, unsigned depth, Words &words) {
  if (depth > kMaxDepth)
    return;
  if (type->alias == generic)
    words.emplace_back("generic");
  if (is_pointer(type))
    words.push_back(space_name(type->space));
  if (type->element)
    add_words(type->element, generic, depth + 1, words);
  if (is_record(type))
    for (const Field &field : type->record->fields)
      add_words(field.type, generic, depth + 1, words);
}

bool differ_at(const std::vector<Words> &all, size_t position, const std::string &word) {
  return std::ranges::any_of(
      all, [&](const Words &words) { return position < words.size() && words[position] != word; });
}

}  // namespace

std::vector<std::string> distinguishing_suffixes(const std::vector<std::vector<TypeRef>> &copies,
                                                 const TypeRef &generic_pointer) {
  std::vector<Words> chosen(copies.size());
  for (size_t part = 0; copies.size() > 1 && part < copies.front().size(); ++part) {
    std::vector<Words> all(copies.size());
    for (size_t i = 0; i < copies.size(); ++i)
      add_words(copies[i][part], generic_pointer->alias, 0, all[i]);
    for (size_t i = 0; i < copies.size(); ++i)
      for (size_t position = 0; position < all[i].size(); ++position)
        if (differ_at(all, position, all[i][position]) && chosen[i].size() < kMaxWords)
          chosen[i].push_back(all[i][position]);
  }
  const bool is_one_word_enough =
      std::ranges::all_of(chosen, [](const Words &words) { return llvm::all_equal(words); });
  std::vector<std::string> suffixes(copies.size());
  for (size_t i = 0; i < copies.size(); ++i) {
    if (llvm::all_equal(chosen[i]) && (is_one_word_enough || chosen[i].size() > 2))
      chosen[i].resize(std::min<size_t>(chosen[i].size(), 1));
    for (const std::string &word : chosen[i])
      suffixes[i] += "_" + word;
  }
  return suffixes;
}

}  // namespace cutocl::passes::spaces
