// Spells numbers and strings in OpenCL C.
#pragma once

#include "ir/ir.h"

#include <string_view>

namespace cutocl::emit {

/// An Integer or a Real: its own spelling if it has one, else a literal of its promoted type.
/// The text may start with a minus sign or a cast.
std::string number_literal(const ir::Expr &number);
std::string string_literal(std::string_view bytes);

}  // namespace cutocl::emit
