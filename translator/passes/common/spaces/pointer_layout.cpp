#include "passes/common/spaces/pointer_layout.h"

#include <algorithm>
#include <unordered_set>

namespace cutocl::passes::spaces {
namespace {

using namespace ir;

const Record *record_behind(const TypeRef &type) {
  return type->element ? record_behind(type->element) : type->record;
}

bool leads_to(const Record &from, const Record &goal, std::unordered_set<const Record *> &seen) {
  return std::ranges::any_of(from.fields, [&](const Field &field) {
    const Record *next = record_behind(field.type);
    return next == &goal ||
           (next != nullptr && seen.insert(next).second && leads_to(*next, goal, seen));
  });
}

}  // namespace

const std::vector<Offsets> &PointerLayout::pointers_in(const Record &record) {
  if (const auto known = pointers_.find(&record); known != pointers_.end())
    return known->second;
  std::vector<Offsets> pointers;
  for (const Field &field : record.fields)
    for (const Offsets inner : pointers_in(field.type))
      pointers.push_back(offset_of(field) + inner);
  return pointers_[&record] = std::move(pointers);
}

std::vector<Offsets> PointerLayout::pointers_in(const TypeRef &type) {
  if (is_pointer(type))
    return {Offsets{}};
  if (is_record(type))
    return pointers_in(*type->record);
  if (!is_array(type))
    return {};
  std::vector<Offsets> pointers = pointers_in(type->element);
  for (Offsets &pointer : pointers)
    pointer = pointer + any_element(type->element);
  return pointers;
}

bool PointerLayout::holds_pointers(const TypeRef &type) {
  const TypeRef &element = innermost_element(type);
  return is_record(element) ? !pointers_in(*element->record).empty() : is_pointer(element);
}

bool PointerLayout::is_recursive(const TypeRef &type) {
  const Record *record = record_behind(type);
  return record != nullptr && is_recursive(*record);
}

bool PointerLayout::is_recursive(const Record &record) {
  const auto [answer, is_new] = is_recursive_.try_emplace(&record);
  if (is_new) {
    std::unordered_set<const Record *> seen;
    answer->second = leads_to(record, record, seen);
  }
  return answer->second;
}

}  // namespace cutocl::passes::spaces
