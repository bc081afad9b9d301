#include "emit/spelling.h"

#include "ir/walk.h"

namespace cutocl::emit {

const ir::Alias *usable_alias(const ir::TypeRef &type) {
  const ir::Alias *alias = type->alias;
  if (alias == nullptr || !same_type(alias->type, type) || contains(type, ir::TypeKind::Pointer))
    return nullptr;
  const ir::Type &named = *innermost_element(alias->type);
  return named.is_const || named.is_volatile ? nullptr : alias;
}

const ir::Expr *usable_bound(const ir::TypeRef &array) {
  const ir::Expr *bound = array->written_count.get();
  const auto count = static_cast<std::int64_t>(array->count);
  if (bound != nullptr && bound->kind == ir::ExprKind::Integer && !bound->measured &&
      bound->text.empty())
    return nullptr;
  // A stack, and a derived form's arrays, have as many elements as the host says.
  const bool holds = bound != nullptr &&
                     (bound->kind == ir::ExprKind::Verbatim || ir::constant_value(*bound) == count);
  return holds ? bound : nullptr;
}

}  // namespace cutocl::emit
