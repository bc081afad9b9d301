// Tells the author's files from those of the libraries that they use.
#pragma once

#include <clang/Basic/SourceLocation.h>

namespace cutocl::frontend {

/// A library's header is a system header, or lies under a folder that does not hold the source and
/// is another project's: one with a licence or a repository of its own, or a name such as
/// third_party.
bool is_in_library(const clang::SourceManager &sources, clang::SourceLocation location);

}  // namespace cutocl::frontend
