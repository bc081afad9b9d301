// Compares facts, and writes and reads them as text.
#include "core/facts.h"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "core/error.h"

namespace cutocl::runtime {
namespace {

constexpr std::array kGridWords = {"", " small", " sparse"};

std::string word_for(const Fact &fact) {
  if (!fact.contents)
    return concat(fact.bits);
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string word = "x";
  for (const unsigned char byte : *fact.contents)
    word += {kDigits[byte / 16], kDigits[byte % 16]};
  return word;
}

/// A damaged word gives a fact that is spelled otherwise.
Fact fact_from(std::string_view word) {
  Fact fact;
  if (!word.starts_with('x')) {
    std::from_chars(word.data(), word.data() + word.size(), fact.bits);
    return fact;
  }
  std::string bytes;
  for (word.remove_prefix(1); word.size() >= 2; word.remove_prefix(2)) {
    unsigned char byte = 0;
    std::from_chars(word.data(), word.data() + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  fact.contents = std::make_shared<const std::string>(std::move(bytes));
  return fact;
}

}  // namespace

size_t Facts::count() const {
  return has_block() + static_cast<size_t>(grid) +
         std::ranges::count_if(arguments, &std::optional<Fact>::has_value);
}

bool Facts::hold_for(const Facts &launch) const {
  return grid <= launch.grid && (!has_block() || block == launch.block) &&
         std::ranges::equal(arguments, launch.arguments, [](const auto &own, const auto &other) {
           return !own || own == other;
         });
}

void Facts::narrow_to(const Facts &other) {
  if (block != other.block)
    block = {};
  grid = std::min(grid, other.grid);
  for (size_t i = 0; i < arguments.size(); ++i)
    if (arguments[i] != other.arguments[i])
      arguments[i].reset();
}

std::string Facts::to_text() const {
  std::string text = concat(block[0], " ", block[1], " ", block[2]);
  for (const std::optional<Fact> &argument : arguments)
    text += argument ? " " + word_for(*argument) : " -";
  return text + kGridWords[static_cast<size_t>(grid)];
}

std::optional<Facts> Facts::from_text(const std::string &text, const module::Kernel &kernel) {
  Facts facts;
  std::istringstream words(text);
  words >> facts.block[0] >> facts.block[1] >> facts.block[2];
  for (std::string word; facts.arguments.size() < kernel.arguments.size() && words >> word;)
    facts.arguments.push_back(word == "-" ? std::nullopt : std::optional(fact_from(word)));
  for (const GridSize grid : {GridSize::Small, GridSize::Sparse})
    if (text.ends_with(kGridWords[static_cast<size_t>(grid)]))
      facts.grid = grid;
  if (facts.arguments.size() != kernel.arguments.size() || facts.to_text() != text)
    return std::nullopt;
  return facts;
}

}  // namespace cutocl::runtime
