// The host side of one unit, edited but not yet laid out in a folder. It outlives Clang's AST.
#pragma once

#include "frontend/text.h"

namespace cutocl::host {

struct Include {
  unsigned begin = 0;  // of the name, with its quotes, in the includer's text
  unsigned end = 0;
  std::string name;
  bool is_quoted = false;
  size_t target = 0;  // in `Code::files`
};

/// One reading of a file. A file without a guard may be read several times, each with its edits.
struct File {
  std::string path;  // as the parser found it
  std::string absolute_path;
  std::string text;
  std::vector<frontend::Replacement> edits;  // all but those of launches and includes
  std::vector<Include> includes;
  bool is_changed = false;
  bool is_system = false;
  bool is_library = false;  // a system header, or another project's
  bool is_builtin =
      false;  // ours or Clang's, and copied only to reach the copy of a library's header
};

struct Code {
  std::vector<File> files;     // the source comes first
  std::vector<size_t> forced;  // the files that -include names
  std::string registrations;   // to follow the source's last line
  std::string definitions;     // of macros, to precede our headers
  bool defines_main = false;
  bool has_template_kernels = false;  // which need RTTI
};

}  // namespace cutocl::host
