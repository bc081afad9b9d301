// The lines of a file that define nothing of the module's: pragmas, and the types that may alias.
#pragma once

#include "emit/outline.h"

namespace cutocl::emit {

/// Each adds one item, or none if there is nothing to say.
void add_lines(std::vector<Item> &items, std::string text);
void add_extensions(std::vector<Item> &items, const Outline &outline);
/// Macros give OpenCL's own names to these types, so that the author's code reads as it was
/// written.
void add_aliasing_types(std::vector<Item> &items, const Outline &outline);

/// The lines that suspend those macros for support code, and those that bring them back.
std::string without_aliasing(const Outline &outline);
std::string with_aliasing(const Outline &outline);

std::string contraction_pragma(const CodeOptions &options);

}  // namespace cutocl::emit
