// What every kind of translation starts from, and what each gives back.
#pragma once

#include "diagnostics/diagnostics.h"
#include "options.h"

#include <optional>
#include <string>
#include <vector>

namespace cutocl {

struct Source {
  std::string path;
  std::optional<std::string> text;  // if present, stands in for the file
  ParseOptions parse;
  CodeOptions code;
};

/// After an error, only the diagnostics of a result mean anything. Clang's own have no name.
struct Result {
  Diagnostics diagnostics;
  std::vector<std::string> files_read;         // the source first, then the user's headers
  std::vector<std::string> system_files_read;  // our headers and the system's
};

}  // namespace cutocl
