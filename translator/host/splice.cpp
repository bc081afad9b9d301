#include "host/splice.h"

#include <algorithm>

namespace cutocl::host {
namespace {

struct Directive {
  unsigned begin = 0;
  unsigned end = 0;
  std::string_view word;
};

std::vector<Directive> directives_in(const std::string &text) {
  std::vector<Directive> directives;
  if (text.find('#') == std::string::npos)
    return directives;
  for (const frontend::RawToken &token : frontend::raw_tokens(text)) {
    if (!token.in_directive || token.kind == clang::tok::eof)
      continue;
    if (token.starts_line)
      directives.push_back({token.begin, token.end, {}});
    else if (directives.back().word.empty())
      directives.back().word = token.text;
    directives.back().end = token.end;
  }
  return directives;
}

/// The directives in `text` without which the code after it would change.
std::vector<Directive> lasting_directives(const std::string &text) {
  std::vector<Directive> directives = directives_in(text);
  std::erase_if(directives, [](const Directive &each) {
    return each.word == "pragma" || each.word.starts_with("include");
  });
  int depth = 0;
  for (const Directive &each : directives) {
    const bool continues = each.word.starts_with("el") || each.word == "endif";
    if (each.word == "define" || each.word == "undef" || (continues && depth == 0))
      return directives;
    depth += (each.word.starts_with("if") ? 1 : 0) - (each.word == "endif" ? 1 : 0);
  }
  return depth == 0 ? std::vector<Directive>() : directives;
}

std::string_view indentation(std::string_view file, unsigned offset) {
  const std::string_view line = file.substr(file.substr(0, offset).rfind('\n') + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string_view line_end(std::string_view file) {
  const size_t first = file.find('\n');
  return first != std::string_view::npos && first > 0 && file[first - 1] == '\r' ? "\r\n" : "\n";
}

std::string join_lines(std::string_view text, std::string_view separator, bool trims) {
  std::string result;
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    result.append(text.substr(0, end)).append(separator);
    text.remove_prefix(trims ? std::min(text.find_first_not_of(' ', end + 1), text.size())
                             : end + 1);
  }
  return result.append(text);
}

/// Widens the deletion of whole lines by their line end, and by one blank line after them.
void close_up(std::string_view file, frontend::Replacement &edit) {
  const auto line_start = static_cast<unsigned>(file.substr(0, edit.begin).rfind('\n') + 1);
  if (edit.begin != line_start + indentation(file, edit.begin).size())
    return;
  for (int line = 0; line < 2; ++line) {
    const size_t next = file.find_first_not_of(" \t\r", edit.end);
    if (next == std::string_view::npos || file[next] != '\n')
      return;
    edit = {line_start, static_cast<unsigned>(next + 1), ""};
  }
}

}  // namespace

frontend::Replacement fit(std::string_view file, frontend::Replacement edit, bool keeps_lines) {
  const std::string old(file.substr(edit.begin, edit.end - edit.begin));
  const std::string end(line_end(file));
  if (edit.text.find('\n') != std::string::npos)
    edit.text =
        join_lines(edit.text, keeps_lines ? " " : end + std::string(indentation(file, edit.begin)),
                   keeps_lines);

  const auto skip = [&](size_t from, size_t to, std::ptrdiff_t least) {
    const auto lines = std::ranges::count(std::string_view(old).substr(from, to - from), '\n');
    for (auto count = std::max(keeps_lines ? lines : 0, least); count > 0; --count)
      edit.text += end;
  };
  size_t done = 0;
  for (const Directive &directive : lasting_directives(old)) {
    skip(done, directive.begin, 1);
    edit.text += old.substr(directive.begin, directive.end - directive.begin);
    done = directive.end;
  }
  skip(done, old.size(), done > 0 ? 1 : 0);
  if (edit.text.empty() && !keeps_lines)
    close_up(file, edit);
  return edit;
}

}  // namespace cutocl::host
