#include "emit/print_declaration.h"

#include "emit/print_expr.h"
#include "emit/print_type.h"

namespace cutocl::emit {

using ir::Space;

std::string print_declaration(const ir::TypeRef &type, const std::string &name) {
  return print_type(type, name, Space::Private, print_value);
}

std::string print_declaration(const ir::Variable &variable) {
  Space space = Space::Private;
  if (variable.storage == ir::Storage::Table)
    space = Space::Constant;
  else if (variable.storage == ir::Storage::Shared)
    space = Space::Local;
  std::string text = print_type(variable.type, variable.name, space, print_value);
  if (variable.alignment > alignment_of(variable.type))
    text += " " + aligned_attribute(variable.alignment);
  return text;
}

std::string aligned_attribute(std::uint64_t alignment) {
  return "__attribute__((aligned(" + std::to_string(alignment) + ")))";
}

}  // namespace cutocl::emit
