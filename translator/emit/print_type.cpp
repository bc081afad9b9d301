#include "emit/print_type.h"

#include "emit/spelling.h"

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

std::string array_bound(const ir::TypeRef &array, BoundPrinter print_bound) {
  if (const ir::Expr *bound = usable_bound(array))
    return print_bound(*bound);
  return array->count == 0 ? "" : std::to_string(array->count);
}

}  // namespace

std::string print_type(const ir::TypeRef &type, const std::string &name, Space space,
                       BoundPrinter print_bound) {
  const std::string *alias = alias_name(type);
  if (is_pointer(type)) {
    const std::string inner = llvm::StringRef("*" + qualifiers(*type, space) + name).rtrim().str();
    const bool binds_tighter = is_array(type->element) && alias_name(type->element) == nullptr;
    return print_type(type->element, binds_tighter ? "(" + inner + ")" : inner, type->space,
                      print_bound);
  }
  if (is_array(type) && alias == nullptr)
    return print_type(type->element, name + "[" + array_bound(type, print_bound) + "]", space,
                      print_bound);
  std::string text = qualifiers(*innermost_element(type), space);
  if (alias != nullptr)
    text += *alias;
  else
    text += is_record(type) ? type->record->name : builtin_type_name(type);
  return name.empty() || name.front() == '[' ? text + name : text + " " + name;
}

}  // namespace cutocl::emit
