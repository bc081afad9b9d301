// Prints the three files of a port's OpenCL C: the author's, the libraries' and our support code.
#pragma once

#include "emit/outline.h"

namespace cutocl::emit {

struct PortTexts {
  /// The author's file is these three, with the two headers included between them.
  std::string opening, for_library, rest;
  std::string support, library;  // empty if not needed
};

/// The outline is plain, and the namer has run. `comments` open the author's file.
PortTexts print_port(Outline outline, const ir::Comments &comments, const CodeOptions &options);

}  // namespace cutocl::emit
