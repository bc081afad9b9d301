// A fixed parameter is renamed, and a local variable with its value takes its place.
#include "core/assume.h"

#include <algorithm>
#include <functional>

#include "core/error.h"

namespace cutocl::runtime {
namespace {

constexpr std::string_view kFixedPrefix = "cutocl_fixed_";

/// A compiler that saw the values could fold them, and so round otherwise. NVIDIA's last stage
/// sees through this to the address, which is what makes a read cheap, but not to the values.
constexpr std::string_view kHiding =
    R"(static __constant void *cutocl_hide(__constant void *table) {
#ifdef CUTOCL_NVIDIA
  __asm__("mov.b64 %0, %0;" : "+l"(table));
  return table;
#else
  __constant void *volatile hidden = table;
  return hidden;
#endif
}
)";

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

std::string table_of(const std::string &name, const std::string &bytes) {
  std::string text = concat("__constant uchar ", name, "[] __attribute__((aligned(128))) = {");
  for (const unsigned char byte : bytes)
    text += concat(unsigned{byte}, ",");
  return text + "};\n";
}

std::string fix_block(const std::array<unsigned, 3> &block) {
  return concat("#undef get_local_size\n#define get_local_size(axis) ((size_t)((axis) == 0 ? ",
                block[0], " : (axis) == 1 ? ", block[1], " : ", block[2], "))\n");
}

struct Additions {
  std::string tables;  // before the source
  std::string locals;  // at the start of the kernel
};

void fix_integer(std::string &parameter, std::uint64_t bits, Additions &added) {
  const std::string declaration = declaration_in(parameter);
  added.locals += concat(declaration, " = ", bits, "UL;");
  parameter.insert(declaration.find_last_of(" \n") + 1, kFixedPrefix);
}

/// The kernel no longer reads the buffer that it is given, but `table`.
void replace_variable(std::string &parameter, size_t position, const std::string &table,
                      Additions &added) {
  const std::string declaration = declaration_in(parameter);
  added.locals += concat(declaration, " = ", table, ";");
  parameter.replace(0, declaration.size(), concat("__global void *", kFixedPrefix, position));
}

using ParameterEdit = std::function<void(std::string &parameter, size_t position, Additions &)>;

/// Edits each parameter of a kernel. Returns false if the kernel's head is not as printed.
bool edit_kernel(std::string &text, const module::Kernel &kernel, std::string_view attribute,
                 const ParameterEdit &edit) {
  const std::string head = concat("\n__kernel void ", kernel.name, "(");
  const size_t start = text.find(head);
  if (start == std::string::npos || start != text.rfind(head))
    return false;
  std::string_view rest = std::string_view(text).substr(start + head.size());
  std::vector<std::string> parameters = take_parameters(rest);
  constexpr std::string_view kOpening = ") {";
  if (!rest.starts_with(kOpening) ||
      parameters.size() != std::max<size_t>(kernel.arguments.size(), 1))  // or else "void"
    return false;
  Additions added;
  std::string list;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (i < kernel.arguments.size())
      edit(parameters[i], i, added);
    list += concat(i == 0 ? "" : ",", parameters[i]);
  }
  text = concat(added.tables, text.substr(0, start + 1), attribute, head.substr(1), list, kOpening,
                added.locals, rest.substr(kOpening.size()));
  return true;
}

/// One __constant parameter anywhere makes NVIDIA keep all of a program's tables in global memory.
/// The other kernels of a variant's program never run.
void drop_constant_parameters(std::string &text, const module::Description &module,
                              const module::Kernel &kept) {
  const auto drop = [](std::string &parameter, size_t position, Additions &added) {
    if (parameter.find("__constant ") != std::string::npos)
      replace_variable(parameter, position, "cutocl_hide(0)", added);
  };
  for (const module::Kernel &kernel : module.kernels)
    if (&kernel != &kept && std::ranges::any_of(kernel.arguments, [](const auto &argument) {
          return argument.kind == module::ArgumentKind::Variable;
        }))
      edit_kernel(text, kernel, "", drop);
}

}  // namespace

std::string assume(const Facts &facts, const Kernel &kernel) {
  const module::Kernel &description = kernel.description;
  bool has_tables = false;
  const auto fix = [&](std::string &parameter, size_t position, Additions &added) {
    const std::optional<Fact> &fact = facts.arguments[position];
    if (fact && fact->contents) {
      const std::string table = concat("cutocl_table_", position);
      added.tables += table_of(table, *fact->contents);
      replace_variable(parameter, position, concat("cutocl_hide(", table, ")"), added);
      has_tables = true;
    } else if (fact && description.arguments[position].kind == module::ArgumentKind::Pointer) {
      parameter.insert(parameter.find('*') + 1, "restrict ");
    } else if (fact) {
      fix_integer(parameter, fact->bits, added);
    }
  };
  // A required size would override the limit on registers that options_for() lifts.
  const auto [x, y, z] = facts.block;
  const std::string attribute =
      facts.has_block() && facts.grid != GridSize::Sparse
          ? concat("__attribute__((reqd_work_group_size(", x, ", ", y, ", ", z, "))) ")
          : "";
  std::string text = concat("\n", kernel.module.source);
  if (!edit_kernel(text, description, attribute, fix))
    return "";
  if (has_tables)
    drop_constant_parameters(text, kernel.module.description, description);
  return concat(has_tables ? kHiding : "", facts.grid != GridSize::Open ? kWholeGrid : "",
                facts.has_block() && description.has_fixable_block ? fix_block(facts.block) : "",
                kGlobalItems, text);
}

std::string options_for(const Facts &facts) {
  return facts.grid == GridSize::Sparse ? " -cl-nv-maxrregcount=255" : "";
}

}  // namespace cutocl::runtime
