// Builds the output line by line: indentation, comments, blank lines and #line directives.
#pragma once

#include "ir/type.h"

#include <string>
#include <string_view>

namespace cutocl::emit {

class Writer {
public:
  explicit Writer(bool line_directives) : line_directives_(line_directives) {}

  /// Code with the marks of layout.h, and the comment that ends its line.
  void line(std::string_view marked, std::string_view comment = {});
  /// A line that stands one level to the left, as labels do.
  void outdented_line(std::string_view marked, std::string_view comment = {});
  /// A preprocessor line, continued with backslashes if it is long.
  void directive(std::string_view marked, std::string_view comment = {});
  /// Whole lines, as they are.
  void verbatim(std::string_view text);
  /// The blank line and the comments before something. An empty comment is a blank line too.
  void leading(const ir::Comments &comments);
  /// Asks for a blank line before whatever comes next, unless that opens or closes a block.
  void blank_line() { wants_blank_line_ = true; }
  /// Says where the code that follows came from.
  void locate(const Location &location);

  void indent();
  void outdent();
  std::string take() { return std::move(text_); }

private:
  void comment(std::string_view text);
  void finish_line(std::string code, std::string_view comment);
  void sync_line();

  bool line_directives_;
  std::string text_;
  size_t indent_ = 0;
  bool wants_blank_line_ = false;
  bool at_block_start_ = true;
  Location origin_;   // of the next code
  Location assumed_;  // where the compiler takes the next line to be
};

}  // namespace cutocl::emit
