// Says where the values of a type hold pointers.
#pragma once

#include "passes/common/spaces/flow_graph.h"

#include <unordered_map>

namespace cutocl::passes::spaces {

/// Remembers its answers, since deeply nested records are asked about at every use.
class PointerLayout {
public:
  /// The elements of an array share one entry.
  std::vector<Offsets> pointers_in(const ir::TypeRef &type);
  bool holds_pointers(const ir::TypeRef &type);
  /// Whether the type is, or points to, a record that can lead back to itself.
  bool is_recursive(const ir::TypeRef &type);
  bool is_recursive(const ir::Record &record);

private:
  const std::vector<Offsets> &pointers_in(const ir::Record &record);

  std::unordered_map<const ir::Record *, std::vector<Offsets>> pointers_;
  std::unordered_map<const ir::Record *, bool> is_recursive_;
};

inline Offsets offset_of(const ir::Field &field) {
  return {static_cast<std::int64_t>(field.offset), 0};
}

/// The offsets of all elements in an array of `element`.
inline Offsets any_element(const ir::TypeRef &element) {
  return {0, static_cast<std::int64_t>(ir::size_of(element))};
}

}  // namespace cutocl::passes::spaces
