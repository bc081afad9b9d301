// Writes out the use of a macro, for edits that fall inside what it expands to.
#pragma once

#include "frontend/parse.h"

#include <clang/Basic/SourceLocation.h>

#include <map>
#include <span>

namespace clang {
class Token;
}

namespace cutocl::host {

struct Expansion {
  unsigned begin = 0;  // of the use, in its file
  unsigned end = 0;
  std::string text;                                                       // one line
  std::map<clang::SourceLocation, std::pair<unsigned, unsigned>> tokens;  // their ranges in `text`
};

class Expander {
public:
  explicit Expander(const frontend::ParsedUnit &unit) : unit_(unit) {}

  /// `use` is the location of the macro's name in a file.
  Expansion expand(clang::SourceLocation use);

private:
  const frontend::ParsedUnit &unit_;
  std::map<clang::SourceLocation, std::span<const clang::Token>> uses_;
};

}  // namespace cutocl::host
