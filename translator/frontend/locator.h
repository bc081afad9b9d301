// Turns Clang's source locations into ours, which outlive the parse.
#pragma once

#include "diagnostics/location.h"

#include <clang/Basic/SourceLocation.h>

#include <map>

namespace cutocl::frontend {

class Locator {
public:
  /// For a place inside a macro, where the macro was used.
  Location locate(const clang::SourceManager &sources, clang::SourceLocation location);

private:
  std::map<clang::FileID, std::shared_ptr<const SourceFile>> files_;
};

}  // namespace cutocl::frontend
