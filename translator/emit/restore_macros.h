// Gives the author's functions their function-like macros back.
#pragma once

#include "emit/outline.h"

namespace cutocl::emit {

/// The namer must have run. A use comes back if the macro's text, which is that of its first use,
/// expands to the very code that stands there. Afterwards the functions are fit only for printing.
void restore_macros(Outline &outline);

}  // namespace cutocl::emit
