// Finds the comments that belong to a statement or a declaration.
#pragma once

#include "ir/type.h"

#include <clang/Basic/SourceLocation.h>

#include <map>

namespace clang {
class ASTContext;
}

namespace cutocl::lower {

/// The comments of one unit's user files.
class CommentIndex {
public:
  explicit CommentIndex(const clang::ASTContext &context) : context_(context) {}

  /// All comments since the previous token, and one that follows on the last line.
  ir::Comments of_statement(clang::SourceRange range);
  /// Likewise, but a blank line ends the leading ones, and the line may start with more words.
  ir::Comments of_declaration(clang::SourceRange range);
  /// Those that open the main file and stand apart from its first declaration.
  ir::Comments of_file();

private:
  struct Span {
    size_t begin = 0;
    size_t end = 0;
  };
  struct File {
    llvm::StringRef text;
    std::vector<Span> comments;
  };

  const File &file(clang::FileID id);
  ir::Comments around(clang::SourceRange range, bool is_declaration);

  const clang::ASTContext &context_;
  std::map<clang::FileID, File> files_;
};

}  // namespace cutocl::lower
