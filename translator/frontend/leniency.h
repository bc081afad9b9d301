// Expressions and specifiers that nvcc lets pass with a warning, where Clang stops. Each is known
// by Clang's error, and is mended by a small change to the text.
#pragma once

#include "frontend/text.h"

#include <clang/Basic/SourceLocation.h>

#include <optional>

namespace clang {
class Diagnostic;
class LangOptions;
}  // namespace clang

namespace cutocl::frontend {

struct Mend {
  clang::FileID file;
  std::vector<Replacement> replacements;
};

/// Nothing if nvcc would refuse the code too.
std::optional<Mend> mend_for(const clang::Diagnostic &message, const clang::LangOptions &language);

}  // namespace cutocl::frontend
