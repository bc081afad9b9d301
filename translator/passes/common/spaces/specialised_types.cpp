#include "passes/common/spaces/specialised_types.h"

#include "passes/common/spaces/copy_names.h"

#include <algorithm>

namespace cutocl::passes::spaces {

using namespace ir;

namespace {

TypeRef with_element(const TypeRef &type, TypeRef element, Space space = Space::Unknown) {
  Type copy = *type;
  copy.element = std::move(element);
  copy.space = space;
  return std::make_shared<const Type>(std::move(copy));
}

TypeRef qualified_like(const TypeRef &model, const TypeRef &type) {
  return with_qualifiers(type, model->is_const, model->is_volatile);
}

}  // namespace

void SpecialisedTypes::use(FlowGraph &graph) {
  graph_ = &graph;
  at_place_.clear();
}

TypeRef SpecialisedTypes::object(const TypeRef &type, const Target &place) {
  if (!layout_.holds_pointers(type))
    return type;
  if (is_pointer(type))
    return pointer(type, place.region ? graph_->pointee(place) : Target{});
  if (is_array(type))
    return with_element(type, object(type->element, place));
  const Record &record = *type->record;
  return qualified_like(type,
                        record_type(place.region ? copy_at(record, place) : all_global(record)));
}

TypeRef SpecialisedTypes::pointer(const TypeRef &type, const Target &target) {
  if (target.spaces.is_generic())
    return qualified_like(type, generic_pointer_);
  return with_element(type, object(type->element, target), target.spaces.only());
}

/// A field that leads to a recursive record names its all-global copy, and uses cast it where that
/// is wrong. So the copies of a record never depend on each other in a cycle.
TypeRef SpecialisedTypes::field_type(const TypeRef &type, const Target &place) {
  if (is_array(type) && layout_.holds_pointers(type))
    return with_element(type, field_type(type->element, place));
  if (is_pointer(type) && place.region && layout_.is_recursive(type))
    return pointer(type, {.spaces = graph_->pointee(place).spaces});
  return object(type, place);
}

std::vector<Field> SpecialisedTypes::fields(const Record &record, const Target &place) {
  std::vector<Field> fields = record.fields;
  for (size_t i = 0; i < fields.size(); ++i)
    fields[i].type = record.is_frame ? object(fields[i].type, graph_->pointee(place + i))
                                     : field_type(fields[i].type, place + fields[i].offset);
  return fields;
}

Record &SpecialisedTypes::all_global(const Record &record) {
  Record *&copy = all_global_[&record];
  if (copy != nullptr)
    return *copy;
  if (!layout_.is_recursive(record))
    return *(copy = &copy_with(record, fields(record, {})));
  copy = &module_.add(record);
  copy->fields = fields(record, {});
  copies_[&record].push_back(copy);
  return *copy;
}

Record &SpecialisedTypes::copy_with(const Record &record, std::vector<Field> fields) {
  std::vector<Record *> &copies = copies_[&record];
  for (Record *copy : copies)
    if (std::ranges::equal(copy->fields, fields, same_type, &Field::type, &Field::type))
      return *copy;
  Record &copy = *copies.emplace_back(&module_.add(record));
  copy.fields = std::move(fields);
  return copy;
}

Record &SpecialisedTypes::copy_at(const Record &record, const Target &place) {
  Record *&copy =
      at_place_[{&record, place.region.value_or(0), place.offset, place.spaces.is_host_visible()}];
  if (copy != nullptr)
    return *copy;
  if (layout_.is_recursive(record))
    all_global(record);
  return *(copy = &copy_with(record, fields(record, place)));
}

void SpecialisedTypes::name_copies() {
  for (const auto &[original, copies] : copies_) {
    std::vector<std::vector<TypeRef>> parts;
    for (const Record *copy : copies) {
      parts.emplace_back();
      for (const Field &field : copy->fields)
        parts.back().push_back(field.type);
    }
    const std::vector<std::string> suffixes = distinguishing_suffixes(parts, generic_pointer_);
    for (size_t i = 0; i < copies.size(); ++i)
      copies[i]->name += suffixes[i];
  }
}

}  // namespace cutocl::passes::spaces
