// Compares and stores facts, and edits a kernel's signature to assume them.
#include "core/facts.h"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "core/error.h"

namespace cutocl::runtime {
namespace {

/// The text of each parameter in the list that `rest` starts in. Leaves `rest` at its end.
std::vector<std::string> take_parameters(std::string_view &rest) {
  std::vector<std::string> parameters(1);
  for (int depth = 0; !rest.empty() && (depth > 0 || rest[0] != ')'); rest.remove_prefix(1)) {
    depth += (rest[0] == '(') - (rest[0] == ')');
    if (depth == 0 && rest[0] == ',')
      parameters.emplace_back();
    else
      parameters.back() += rest[0];
  }
  return parameters;
}

/// Renames the parameter, and returns the declaration of the local variable that takes its place.
std::string fix_parameter(std::string &parameter, std::uint64_t bits) {
  const size_t offsets = parameter.find("CUTOCL_OFFSET(");
  const size_t end = parameter.find_last_not_of(" \n", std::min(offsets, parameter.size()) - 1) + 1;
  std::string declaration = concat(parameter.substr(0, end), " = ", bits, "UL;");
  parameter.insert(parameter.find_last_of(" \n", end - 1) + 1, "cutocl_fixed_");
  return declaration;
}

std::string fix_block(const std::array<unsigned, 3> &block) {
  return concat("#undef get_local_size\n#define get_local_size(axis) ((size_t)((axis) == 0 ? ",
                block[0], " : (axis) == 1 ? ", block[1], " : ", block[2], "))\n#line 1\n");
}

}  // namespace

size_t Facts::count() const {
  return has_block() + arguments.size() -
         std::ranges::count(arguments, std::optional<std::uint64_t>());
}

bool Facts::hold_for(const Facts &launch) const {
  return (!has_block() || block == launch.block) &&
         std::ranges::equal(arguments, launch.arguments, [](const auto &own, const auto &other) {
           return !own || own == other;
         });
}

void Facts::narrow_to(const Facts &other) {
  if (block != other.block)
    block = {};
  for (size_t i = 0; i < arguments.size(); ++i)
    if (arguments[i] != other.arguments[i])
      arguments[i].reset();
}

std::string Facts::to_text() const {
  std::string text = concat(block[0], " ", block[1], " ", block[2]);
  for (const std::optional<std::uint64_t> &argument : arguments)
    text += argument ? concat(" ", *argument) : " -";
  return text;
}

std::optional<Facts> Facts::from_text(const std::string &text, const module::Kernel &kernel) {
  Facts facts;
  std::istringstream words(text);
  words >> facts.block[0] >> facts.block[1] >> facts.block[2];
  for (std::string word; words >> word;) {
    std::optional<std::uint64_t> &argument = facts.arguments.emplace_back();
    if (word != "-")
      std::from_chars(word.data(), word.data() + word.size(), argument.emplace());
  }
  if (facts.arguments.size() != kernel.arguments.size() || facts.to_text() != text)
    return std::nullopt;
  return facts;
}

std::string assume(const Facts &facts, std::string_view source, const module::Kernel &kernel) {
  const std::string head = concat("\n__kernel void ", kernel.name, "(");
  const std::string text = concat("\n", source);
  const size_t start = text.find(head);
  if (start == std::string::npos || start != text.rfind(head))
    return "";
  std::string_view rest = std::string_view(text).substr(start + head.size());
  std::vector<std::string> parameters = take_parameters(rest);
  constexpr std::string_view kOpening = ") {";
  if (!rest.starts_with(kOpening) || parameters.size() < facts.arguments.size())
    return "";

  std::string list, constants;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const bool is_known = i < facts.arguments.size() && facts.arguments[i];
    if (is_known && kernel.arguments[i].kind == module::ArgumentKind::Pointer)
      parameters[i].insert(parameters[i].find('*') + 1, "restrict ");
    else if (is_known)
      constants += fix_parameter(parameters[i], *facts.arguments[i]);
    list += concat(i == 0 ? "" : ",", parameters[i]);
  }
  const auto [x, y, z] = facts.block;
  return concat(facts.has_block() && kernel.has_fixable_block ? fix_block(facts.block) : "",
                source.substr(0, start),
                facts.has_block()
                    ? concat("__attribute__((reqd_work_group_size(", x, ", ", y, ", ", z, "))) ")
                    : "",
                head.substr(1), list, kOpening, constants, rest.substr(kOpening.size()));
}

}  // namespace cutocl::runtime
