#include "passes/common/spaces/fingerprint.h"

#include "ir/walk.h"

#include <algorithm>

namespace cutocl::passes::spaces {

using namespace ir;

namespace {

std::uintptr_t identity(const void *entity) { return reinterpret_cast<std::uintptr_t>(entity); }

template <class... Parts> std::uintptr_t bytes(Parts... parts) {
  std::uintptr_t packed = 0;
  ((packed = packed << 8 | static_cast<std::uint8_t>(parts)), ...);
  return packed;
}

}  // namespace

void add_type(Fingerprint &fingerprint, const TypeRef &type) {
  fingerprint.push_back(bytes(type->kind, type->space, type->is_const, type->is_volatile));
  if (is_record(type))
    fingerprint.push_back(identity(type->record));
  if (type->element) {
    fingerprint.push_back(type->count);
    add_type(fingerprint, type->element);
  }
}

Fingerprint fingerprint_of(const Function &copy) {
  Fingerprint fingerprint;
  add_type(fingerprint, copy.result);
  for (const Variable *parameter : copy.parameters)
    add_type(fingerprint, parameter->type);
  for_each_stmt(copy.body, [&](const Stmt &stmt) {
    if (stmt.variable != nullptr)
      add_type(fingerprint, stmt.variable->type);
  });
  for_each_expr(copy.body, [&](const Expr &expr) {
    fingerprint.push_back(bytes(expr.kind, expr.op));
    add_type(fingerprint, expr.type);
    if (expr.kind == ExprKind::Integer)
      fingerprint.push_back(expr.integer);
    else if (expr.kind == ExprKind::Constant)
      fingerprint.push_back(identity(expr.constant));
    else if (expr.kind == ExprKind::Call)
      fingerprint.push_back(identity(expr.function));
    else if (expr.kind == ExprKind::Variable && expr.variable->storage != Storage::Private)
      fingerprint.push_back(identity(expr.variable));
    else if (expr.kind == ExprKind::Variable)
      fingerprint.push_back(std::ranges::find(copy.parameters, expr.variable) -
                            copy.parameters.begin());
  });
  return fingerprint;
}

}  // namespace cutocl::passes::spaces
