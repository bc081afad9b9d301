// Compares facts, and writes and reads them as text.
#include "program/facts.h"

#include <algorithm>
#include <bit>
#include <sstream>

#include "base/error.h"

namespace cutocl::runtime {
namespace {

constexpr std::array kGridWords = {"", " narrow", " small", " sparse"};
constexpr std::array<std::pair<bool Facts::*, const char *>, 2> kFlagWords = {
    {{&Facts::is_packed, " packed"}, {&Facts::has_constant_values, " valued"}}};

constexpr std::int64_t kModes = 16, kLargestSize = 0x7fffffff;

}  // namespace

bool may_be_fact(const module::Argument &argument, std::uint64_t bits, size_t size) {
  const size_t unused = 8 * (sizeof bits - size);
  const std::int64_t value = static_cast<std::int64_t>(bits << unused) >> unused;
  const bool is_mask = std::has_single_bit(bits) || std::has_single_bit(bits + 1);
  return (argument.is_size && value >= 0 && value <= kLargestSize) ||
         (argument.is_mode && (is_mask || (value > -kModes && value < kModes)));
}

GridSize size_of_grid(const Shape &shape, const Device &device) {
  constexpr unsigned kThreadsWithAllRegisters = 256;  // in one multiprocessor
  const auto [x, y, z] = shape.grid;
  for (size_t axis = 0; axis < shape.grid.size(); ++axis)
    if (size_t{shape.grid[axis]} * shape.block[axis] > UINT32_MAX)
      return GridSize::Open;
  if (!device.quirks.gains_from_grid_bounds || x > kMaxGrid[1])
    return GridSize::Narrow;
  const auto threads = static_cast<unsigned>(in_whole_warps(shape.threads()));
  const size_t blocks_at_once = size_t{device.compute_units} * (kThreadsWithAllRegisters / threads);
  return size_t{x} * y * z <= blocks_at_once ? GridSize::Sparse : GridSize::Small;
}

size_t Facts::count() const {
  return has_block() + is_packed + has_constant_values + static_cast<size_t>(grid) +
         std::ranges::count_if(arguments, &std::optional<Fact>::has_value);
}

bool Facts::hold_for(const Facts &launch) const {
  return grid <= launch.grid && is_packed <= launch.is_packed &&
         has_constant_values <= launch.has_constant_values &&
         (!has_block() || block == launch.block) &&
         std::ranges::equal(arguments, launch.arguments, [](const auto &own, const auto &other) {
           return !own || own == other;
         });
}

void Facts::narrow_to(const Facts &other) {
  if (block != other.block)
    block = {};
  grid = std::min(grid, other.grid);
  is_packed &= other.is_packed;
  has_constant_values &= other.has_constant_values;
  for (size_t i = 0; i < arguments.size(); ++i)
    if (arguments[i] != other.arguments[i])
      arguments[i].reset();
}

std::string Facts::to_text() const {
  std::string text = concat(block[0], " ", block[1], " ", block[2]);
  for (const std::optional<Fact> &argument : arguments)
    text += argument ? concat(" ", *argument) : " -";
  for (const auto &[flag, word] : kFlagWords)
    text += this->*flag ? word : "";
  return text + kGridWords[static_cast<size_t>(grid)];
}

std::optional<Facts> Facts::from_text(const std::string &text, size_t argument_count) {
  Facts facts;
  std::istringstream words(text);
  words >> facts.block[0] >> facts.block[1] >> facts.block[2];
  for (std::string word; facts.arguments.size() < argument_count && words >> word;)
    facts.arguments.push_back(word == "-" ? std::optional<Fact>()
                                          : std::strtoull(word.c_str(), nullptr, 10));
  for (const auto &[flag, word] : kFlagWords)
    facts.*flag = text.find(word) != std::string::npos;
  for (const GridSize grid : {GridSize::Narrow, GridSize::Small, GridSize::Sparse})
    if (text.ends_with(kGridWords[static_cast<size_t>(grid)]))
      facts.grid = grid;
  if (facts.arguments.size() != argument_count || facts.to_text() != text)
    return std::nullopt;
  return facts;
}

}  // namespace cutocl::runtime
