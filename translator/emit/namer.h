// Turns the IR's wishes into identifiers that are legal in OpenCL C and hide nothing in use.
#pragma once

#include "emit/outline.h"

namespace cutocl::emit {

/// Renames, in place, all that the outline holds, with its fields, locals and labels. A wish is
/// kept if it can be. A reserved one gains an underscore, an overloaded function the types that set
/// it apart, and any other that clashes a number. A typedef that would only repeat another name,
/// such as `uint`, gets the empty name and is not to be printed.
///
/// A kernel that is printed again, in another form, keeps the name by which hosts know it.
void assign_names(const Outline &outline, bool are_kernels_named = false);

/// "x", "y", "z", "w", and then "s4" and so on.
std::string lane_name(unsigned lane);

}  // namespace cutocl::emit
