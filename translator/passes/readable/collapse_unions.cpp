#include "passes/readable/collapse_unions.h"

#include "ir/build.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes {
namespace {

using namespace ir;

bool only_gives_names(const Record &record) {
  return record.is_union && record.is_anonymous &&
         llvm::all_of(record.fields, [&](const Field &field) {
           return !field.is_padding && is_arithmetic(field.type) &&
                  same_type(field.type, record.fields[0].type) &&
                  size_of(field.type) == record.size &&
                  alignment_of(field.type) == record.alignment;
         });
}

const Record *record_under(const TypeRef &type) {
  return type->element ? record_under(type->element) : type->record;
}

/// Lets `visit` change each expression of the module, operands first.
template <class Visit> void for_each_in_module(Module &module, const Visit &visit) {
  for (const auto &function : module.functions)
    for_each_expr(function->body, visit);
  for (const auto &variable : module.variables)
    if (variable->initializer)
      for_each_expr(*variable->initializer, visit);
}

}  // namespace

void collapse_unions(Module &module, Context & /*context*/) {
  llvm::DenseSet<const Record *> unions;
  for (const auto &record : module.records)
    if (only_gives_names(*record))
      unions.insert(record.get());
  // One that is an object of its own, or that a pointer leads to, stays.
  for (const auto &variable : module.variables)
    unions.erase(record_under(variable->type));
  for (const auto &function : module.functions)
    unions.erase(record_under(function->result));
  for_each_in_module(module, [&](const Expr &expr) {
    if (expr.kind != ExprKind::Member && expr.kind != ExprKind::Aggregate &&
        expr.kind != ExprKind::Assign)
      unions.erase(record_under(expr.type));
  });

  for (const auto &record : module.records)
    for (Field &field : record->fields)
      if (unions.contains(field.type->record)) {
        const Field &first = field.type->record->fields[0];
        field = {first.name, first.type, field.offset, false, field.comments};
      }
  const auto collapse = [&](const auto &self, Expr &expr) -> void {
    const bool selects =
        expr.kind == ExprKind::Member && unions.contains(expr.operands[0].type->record);
    for (Expr &operand : expr.operands)
      self(self, operand);
    const Record *record = expr.type->record;
    if (selects ||
        (unions.contains(record) && expr.kind == ExprKind::Aggregate && !expr.operands.empty()))
      replace_with_operand(expr, 0);
    else if (unions.contains(record) && expr.kind == ExprKind::Aggregate)
      expr = zero(record->fields[0].type);
    else if (unions.contains(record))
      expr.type =
          with_qualifiers(record->fields[0].type, expr.type->is_const, expr.type->is_volatile);
  };
  for (const auto &function : module.functions)
    for_each_stmt(function->body, [&](Stmt &stmt) {
      for_each_root(stmt, [&](Expr &root) { collapse(collapse, root); });
    });
  for (const auto &variable : module.variables)
    if (variable->initializer)
      collapse(collapse, *variable->initializer);
}

}  // namespace cutocl::passes
