#include "emit/print_type.h"

#include "emit/outline.h"
#include "emit/print_expr.h"

#include <llvm/ADT/StringRef.h>

namespace cutocl::emit {
namespace {

using ir::Space;

/// Each is followed by a space.
std::string qualifiers(const ir::Type &type, Space space) {
  std::string text;
  if (space != Space::Private && space != Space::Unknown)
    text += "__" + space_name(space) + " ";
  if (type.is_const && space != Space::Constant)
    text += "const ";
  if (type.is_volatile)
    text += "volatile ";
  if (type.is_restrict)
    text += "restrict ";
  return text;
}

const std::string *alias_name(const ir::TypeRef &type) {
  const ir::Alias *alias = usable_alias(type);
  return alias != nullptr && !alias->name.empty() ? &alias->name : nullptr;
}

std::string array_bound(const ir::TypeRef &array) {
  if (const ir::Expr *bound = usable_bound(array))
    return print_value(*bound);
  return array->count == 0 ? "" : std::to_string(array->count);
}

}  // namespace

std::string print_declaration(const ir::TypeRef &type, const std::string &name, Space space) {
  const std::string *alias = alias_name(type);
  if (is_pointer(type)) {
    const std::string inner = llvm::StringRef("*" + qualifiers(*type, space) + name).rtrim().str();
    const bool binds_tighter = is_array(type->element) && alias_name(type->element) == nullptr;
    return print_declaration(type->element, binds_tighter ? "(" + inner + ")" : inner, type->space);
  }
  if (is_array(type) && alias == nullptr)
    return print_declaration(type->element, name + "[" + array_bound(type) + "]", space);
  std::string text = qualifiers(*innermost_element(type), space);
  if (alias != nullptr)
    text += *alias;
  else
    text += is_record(type) ? type->record->name : builtin_type_name(type);
  return name.empty() || name.front() == '[' ? text + name : text + " " + name;
}

std::string print_declaration(const ir::Variable &variable) {
  Space space = Space::Private;
  if (variable.storage == ir::Storage::Table)
    space = Space::Constant;
  else if (variable.storage == ir::Storage::Shared)
    space = Space::Local;
  std::string text = print_declaration(variable.type, variable.name, space);
  if (variable.alignment > alignment_of(variable.type))
    text += " " + aligned_attribute(variable.alignment);
  return text;
}

std::string aligned_attribute(std::uint64_t alignment) {
  return "__attribute__((aligned(" + std::to_string(alignment) + ")))";
}

}  // namespace cutocl::emit
