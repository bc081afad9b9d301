// Keeps an OpenCL compiler from assuming that accesses of different types are apart.
//
// nvcc makes no such assumption, and OpenCL has no option to turn it off. So of any two types that
// a kernel may use for the same bytes, one gets the attribute may_alias.
#pragma once

#include "ir/ir.h"

#include <set>
#include <unordered_set>

namespace cutocl::emit {

inline constexpr std::string_view kMayAlias = "__attribute__((may_alias))";

/// The types that may alias any other.
struct Aliasing {
  std::set<ir::TypeKind> scalars;
  std::unordered_set<const ir::Record *> records;

  [[nodiscard]] bool covers(const ir::Record &record) const;
};

/// Pointer types cannot be named so. Where two of them meet, this sends their loads and stores
/// through a union, which has the same effect.
Aliasing allow_aliasing(ir::Module &module);

}  // namespace cutocl::emit
