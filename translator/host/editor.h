// Collects edits between the tokens that the parser saw, and turns them into edits of files. The
// use of a macro is written out only if an edit falls inside it.
#pragma once

#include "frontend/parse.h"
#include "host/code.h"

#include <clang/AST/Decl.h>

#include <set>

namespace cutocl::host {

/// A place next to a token.
struct Gap {
  clang::SourceLocation token;
  bool is_after = false;
};

inline Gap before(clang::SourceLocation token) { return {token, false}; }
inline Gap after(clang::SourceLocation token) { return {token, true}; }
/// Where a declaration can take one more specifier.
Gap among_specifiers(const clang::DeclaratorDecl &decl);

class Editor {
public:
  /// With `keeps_lines`, all that stays keeps its line number.
  Editor(const frontend::ParsedUnit &unit, bool keeps_lines, Diagnostics &diagnostics);

  /// Each line of `text` after the first is indented like the line of `from`. The directives in
  /// between stay if the rest of the file may depend on them. An edit inside another is dropped.
  void replace(Gap from, Gap to, std::string text);
  void insert(Gap where, std::string text) { replace(where, where, std::move(text)); }

  /// Fills in the files of `code`.
  void finish(const frontend::Files &files, Code &code);

private:
  struct Edit {
    Gap from;
    Gap to;
    std::string text;
  };
  class Draft;

  void require_reachable(Gap gap);
  void expand_incomplete_launches();
  void expand_quoted_launches();

  const frontend::ParsedUnit &unit_;
  bool keeps_lines_;
  Diagnostics &diagnostics_;
  std::vector<Edit> edits_;
  std::set<clang::SourceLocation> expanded_uses_;
};

}  // namespace cutocl::host
