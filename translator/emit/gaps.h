// Fills the gaps that alignment leaves in a struct, so that a compiler copies it as plain fields.
//
// NVIDIA's compiler can lose the field before a gap. And Clang passes a union as one of its
// members, without the bytes in that member's gaps.
#pragma once

#include "ir/type.h"

namespace cutocl::emit {

/// The type of a field that fills the gap before `fields[position]`, or after the last of them.
/// Null if there is no gap.
ir::TypeRef gap_before(const ir::Record &record, size_t position);

}  // namespace cutocl::emit
