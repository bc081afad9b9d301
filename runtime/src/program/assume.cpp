// A fixed parameter is renamed, and a local variable with its value takes its place.
#include "program/assume.h"

#include <algorithm>

#include "base/error.h"

namespace cutocl::runtime {
namespace {

constexpr std::string_view kFixedPrefix = "cutocl_fixed_";

/// NVIDIA's get_group_id adds the place of the part of the grid that is being launched.
constexpr std::string_view kWholeGrid = R"(static size_t cutocl_group_id(uint axis) {
  uint x, y, z;
  __asm__("mov.u32 %0, %%ctaid.x;" : "=r"(x));
  __asm__("mov.u32 %0, %%ctaid.y;" : "=r"(y));
  __asm__("mov.u32 %0, %%ctaid.z;" : "=r"(z));
  return axis == 0 ? x : axis == 1 ? y : z;
}
#define get_group_id cutocl_group_id
)";

/// So that these two follow the others that are replaced.
constexpr std::string_view kGlobalItems = R"(#undef get_global_id
#undef get_global_size
#define get_global_id(axis) (get_group_id(axis) * get_local_size(axis) + get_local_id(axis))
#define get_global_size(axis) (get_num_groups(axis) * get_local_size(axis))
)";

/// The length of the comment or directive that `code` starts with, or 0.
size_t remark_length(std::string_view code) {
  if (code.starts_with("//") || code.starts_with('#'))
    return std::min(code.find('\n'), code.size());
  return code.starts_with("/*") ? std::min(code.find("*/", 2), code.size() - 2) + 2 : 0;
}

/// The code of each parameter in the list that `rest` starts in. Leaves `rest` at its end.
std::vector<std::string> take_parameters(std::string_view &rest) {
  std::vector<std::string> parameters(1);
  for (int depth = 0; !rest.empty() && (depth > 0 || rest[0] != ')');) {
    const size_t skipped = remark_length(rest);
    depth += (rest[0] == '(') - (rest[0] == ')');
    if (depth == 0 && rest[0] == ',')
      parameters.emplace_back();
    else
      parameters.back() += skipped > 0 ? ' ' : rest[0];
    rest.remove_prefix(std::max<size_t>(skipped, 1));
  }
  return parameters;
}

/// A parameter without the macros that follow the last one.
std::string declaration_in(const std::string &parameter) {
  const size_t offsets = std::min(parameter.find("CUTOCL_OFFSET("), parameter.size());
  return parameter.substr(0, parameter.find_last_not_of(" \n", offsets - 1) + 1);
}

std::string fix_block(const std::array<unsigned, 3> &block) {
  return concat("#undef get_local_size\n#define get_local_size(axis) ((size_t)((axis) == 0 ? ",
                block[0], " : (axis) == 1 ? ", block[1], " : ", block[2], "))\n");
}

/// Returns the declaration that must open the kernel.
std::string fix_integer(std::string &parameter, std::uint64_t bits) {
  const std::string declaration = declaration_in(parameter);
  parameter.insert(declaration.find_last_of(" \n") + 1, kFixedPrefix);
  return concat(declaration, " = ", bits, "UL;");
}

/// A required size would override the limit on registers that options_for() lifts.
std::string attribute_for(const Facts &facts) {
  const auto [x, y, z] = facts.block;
  return facts.has_block() && facts.grid != GridSize::Sparse
             ? concat("__attribute__((reqd_work_group_size(", x, ", ", y, ", ", z, "))) ")
             : "";
}

}  // namespace

std::string assume(const Facts &facts, const Kernel &kernel) {
  const module::Kernel &description = kernel.description;
  const std::string text = concat("\n", kernel.module.source);
  const std::string head = concat("\n__kernel void ", description.name, "(");
  const size_t start = text.find(head);
  if (start == std::string::npos || start != text.rfind(head))
    return "";
  std::string_view rest = std::string_view(text).substr(start + head.size());
  std::vector<std::string> parameters = take_parameters(rest);
  constexpr std::string_view kOpening = ") {";
  if (!rest.starts_with(kOpening) ||
      parameters.size() != std::max<size_t>(facts.arguments.size(), 1))  // or else "void"
    return "";

  std::string list, locals;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const bool is_known = i < facts.arguments.size() && facts.arguments[i];
    if (is_known && description.arguments[i].kind == module::ArgumentKind::Pointer)
      parameters[i].insert(parameters[i].find('*') + 1, "restrict ");
    else if (is_known)
      locals += fix_integer(parameters[i], *facts.arguments[i]);
    list += concat(i == 0 ? "" : ",", parameters[i]);
  }
  return concat(facts.grid != GridSize::Open ? kWholeGrid : "",
                facts.has_block() && description.has_fixable_block ? fix_block(facts.block) : "",
                kGlobalItems, text.substr(0, start + 1), attribute_for(facts), head.substr(1), list,
                kOpening, locals, rest.substr(kOpening.size()));
}

std::string options_for(const Facts &facts) {
  return facts.grid == GridSize::Sparse ? " -cl-nv-maxrregcount=255" : "";
}

}  // namespace cutocl::runtime
