#include "emit/writer.h"

#include "emit/layout.h"
#include "emit/print_literal.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <limits>

namespace cutocl::emit {
namespace {

using llvm::StringRef;

constexpr size_t kIndent = 2;
constexpr size_t kUnlimited = std::numeric_limits<int>::max();

/// A backslash at the end would draw the next line into the comment.
StringRef tidy_comment(StringRef comment) { return comment.ltrim().rtrim("\\ \t\r\n"); }

size_t common_indentation(StringRef lines) {
  size_t common = StringRef::npos;
  for (const StringRef line : llvm::split(lines, '\n'))
    common = std::min(common, line.find_first_not_of(" \t\r"));
  return common;
}

}  // namespace

void Writer::line(std::string_view marked, std::string_view comment) {
  sync_line();
  // A continuation line would be blamed on the source line that follows.
  finish_line(lay_out(marked, indent_, line_directives_ ? kUnlimited : kLineWidth), comment);
}

void Writer::outdented_line(std::string_view marked, std::string_view comment) {
  indent_ -= kIndent;
  line(marked, comment);
  indent_ += kIndent;
}

void Writer::directive(std::string_view marked, std::string_view comment) {
  const std::string lines = lay_out(marked, 0, kLineWidth - 2);
  finish_line(llvm::join(llvm::split(lines, '\n'), " \\\n"), comment);
  // The compiler does not see a #line in a branch that it skips.
  assumed_ = {};
}

void Writer::finish_line(std::string code, std::string_view comment) {
  if (!comment.empty())
    code += "  " + tidy_comment(comment).str();
  verbatim(code + "\n");
}

void Writer::verbatim(std::string_view text) {
  if (wants_blank_line_ && !at_block_start_) {
    text_ += '\n';
    ++assumed_.line;
  }
  wants_blank_line_ = at_block_start_ = false;
  text_ += text;
  assumed_.line += std::ranges::count(text, '\n');
}

void Writer::leading(const ir::Comments &comments) {
  if (comments.blank_line_before)
    blank_line();
  for (const std::string &text : comments.leading) {
    if (text.empty())
      blank_line();
    else
      comment(text);
  }
}

void Writer::comment(std::string_view text) {
  const auto [first, rest] = tidy_comment(text).split('\n');
  const std::string margin(indent_, ' ');
  verbatim(margin + first.rtrim().str() + "\n");
  if (rest.empty())
    return;
  const size_t common = common_indentation(rest);
  const bool has_stars = rest.substr(common).starts_with("*");
  for (const StringRef line : llvm::split(rest, '\n')) {
    const std::string shifted = margin + (has_stars ? " " : "") + line.substr(common).str();
    verbatim(StringRef(shifted).rtrim().str() + "\n");
  }
}

void Writer::locate(const Location &location) {
  if (location.file)
    origin_ = location;
}

void Writer::sync_line() {
  if (!line_directives_ || !origin_.file)
    return;
  verbatim("");
  if (assumed_.file == origin_.file && assumed_.line == origin_.line)
    return;
  std::string text = "#line " + std::to_string(origin_.line);
  if (assumed_.file != origin_.file)
    text += " " + string_literal(origin_.file->path);
  verbatim(text + "\n");
  assumed_ = origin_;
}

void Writer::indent() {
  indent_ += kIndent;
  at_block_start_ = true;
}

void Writer::outdent() {
  indent_ -= kIndent;
  wants_blank_line_ = false;
}

}  // namespace cutocl::emit
