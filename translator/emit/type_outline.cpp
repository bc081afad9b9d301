#include "emit/type_outline.h"

#include "emit/spelling.h"
#include "ir/walk.h"

#include <algorithm>

namespace cutocl::emit {
namespace {

bool reaches_double(const ir::TypeRef &type, std::unordered_set<const ir::Record *> &seen) {
  if (type->element)
    return reaches_double(type->element, seen);
  if (!is_record(type))
    return type->kind == ir::TypeKind::Double;
  return seen.insert(type->record).second &&
         std::ranges::any_of(type->record->fields, [&](const ir::Field &field) {
           return reaches_double(field.type, seen);
         });
}

/// Pointers to other spaces than global are 4 bytes on some devices, and the host sizes some
/// arrays.
bool has_fixed_layout(const ir::TypeRef &type) {
  if (is_record(type))
    return std::ranges::all_of(type->record->fields, has_fixed_layout, &ir::Field::type);
  if (is_pointer(type))
    return type->space == ir::Space::Global;
  if (type->written_count && type->written_count->kind == ir::ExprKind::Verbatim)
    return false;
  return !type->element || has_fixed_layout(type->element);
}

}  // namespace

TypeOutline::TypeOutline(ir::Module &module) {
  for (const auto &constant : module.constants) {
    unused_constants_.emplace(constant.get(), constant.get());
    constant_positions_.emplace(constant.get(), constant_positions_.size());
  }
  for (const auto &alias : module.aliases)
    unused_aliases_.emplace(alias.get(), alias.get());
}

void TypeOutline::add(const ir::TypeRef &type) {
  add_part(type, true);
  while (!awaited_.empty()) {
    ir::Record *record = awaited_.back();
    awaited_.pop_back();
    define(*record);
  }
}

void TypeOutline::add_part(const ir::TypeRef &type, bool needs_definition) {
  if (const ir::Alias *alias = usable_alias(type)) {
    if (auto unused = unused_aliases_.extract(alias)) {
      add_part(alias->type, true);
      types_.emplace_back(unused.mapped());
    }
  } else if (is_array(type)) {
    if (const ir::Expr *bound = usable_bound(type))
      add_parts(*bound);
    add_part(type->element, true);
  } else if (is_pointer(type)) {
    // Outside a record nothing can form a cycle, so no forward declaration is called for.
    add_part(type->element, needs_definition && started_.size() == complete_.size());
    if (type->space == ir::Space::Global || type->space == ir::Space::Constant)
      share(type->element);
  } else if (is_record(type) && needs_definition) {
    define(*type->record);
  } else if (is_record(type) && !complete_.contains(type->record) &&
             declared_.insert(type->record).second) {
    types_.emplace_back(RecordDeclaration{type->record});
    awaited_.push_back(type->record);
  }
}

void TypeOutline::add_parts(const ir::Expr &expr) {
  ir::for_each_expr(expr, [&](const ir::Expr &part) {
    add_part(part.type, true);
    if (part.measured)
      add_part(part.measured, true);
    if (part.constant != nullptr)
      add(*part.constant);
  });
}

void TypeOutline::define(ir::Record &record) {
  if (!started_.insert(&record).second)
    return;
  for (const ir::Field &field : record.fields) {
    add_part(field.type, true);
    members_.insert(innermost_element(field.type)->record);
  }
  complete_.insert(&record);
  types_.emplace_back(RecordDefinition{&record, declared_.contains(&record)});
}

void TypeOutline::add(const ir::Constant &constant) {
  auto unused = unused_constants_.extract(&constant);
  if (!unused)
    return;
  if (constant.is_enumerator) {
    add_enumerator(*unused.mapped());
    return;
  }
  add_parts(constant.value);
  macros_.push_back(unused.mapped());
}

void TypeOutline::add_enumerator(ir::Constant &enumerator) {
  const auto [entry, is_new] =
      enumeration_positions_.try_emplace(enumerator.enumeration, enumerations_.size());
  if (is_new)
    enumerations_.emplace_back();
  enumerations_[entry->second].enumerators.push_back(&enumerator);
}

void TypeOutline::share(const ir::TypeRef &type) {
  const ir::TypeRef &element = innermost_element(type);
  if (is_record(element) && shared_.insert(element->record).second)
    for (const ir::Field &field : element->record->fields)
      share(field.type);
}

bool TypeOutline::needs_fp64(const ir::TypeRef &type) {
  if (type->element)
    return needs_fp64(type->element);
  if (!is_record(type))
    return type->kind == ir::TypeKind::Double;
  const auto [entry, is_new] = fp64_records_.try_emplace(type->record);
  if (is_new) {
    std::unordered_set<const ir::Record *> seen;
    entry->second = reaches_double(type, seen);
  }
  return entry->second;
}

bool TypeOutline::asserts_layout(ir::Record &record) const {
  return shared_.contains(&record) && has_fixed_layout(record_type(record));
}

bool TypeOutline::asserts_layouts() const {
  return std::ranges::any_of(types_, [&](const Definition &definition) {
    const auto *record = std::get_if<RecordDefinition>(&definition);
    return record != nullptr && asserts_layout(*record->record);
  });
}

std::vector<Item> TypeOutline::items(const Guard &fp64) {
  const auto position = [&](const ir::Constant *constant) {
    const Location &place = constant->location;
    return std::tuple(place.line, place.column, constant_positions_[constant]);
  };
  std::vector<Item> items;
  for (ir::Constant *macro : macros_)
    items.push_back({macro});
  for (Enumeration &enumeration : enumerations_) {
    std::ranges::sort(enumeration.enumerators, {}, position);
    items.push_back({enumeration});
  }
  for (Definition &definition : types_) {
    ir::TypeRef type = ir::scalar_type(ir::TypeKind::Void);
    if (auto *record = std::get_if<RecordDefinition>(&definition)) {
      record->asserts_layout = asserts_layout(*record->record);
      record->is_member = members_.contains(record->record);
      type = record_type(*record->record);
    } else if (ir::Alias **alias = std::get_if<ir::Alias *>(&definition)) {
      type = (*alias)->type;
    }
    items.push_back({definition, needs_fp64(type) ? fp64 : Guard::always()});
  }
  return items;
}

}  // namespace cutocl::emit
