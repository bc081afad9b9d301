#include "diagnostics/diagnostics.h"

#include <algorithm>
#include <string_view>

namespace cutocl {
namespace {

constexpr size_t kGutterWidth = 5;
constexpr size_t kLongestQuotedLine = 400;

bool same_place(const Location &a, const Location &b) {
  return a.line == b.line && a.column == b.column &&
         (a.file == b.file || (a.file && b.file && a.file->path == b.file->path));
}

std::string prefix(const Location &location) {
  if (!location.file)
    return "";
  return location.file->path + ":" + std::to_string(location.line) + ":" +
         std::to_string(location.column) + ": ";
}

std::string_view source_line(const Location &location) {
  std::string_view rest = location.file->text;
  for (unsigned line = 1; line < location.line; ++line) {
    const size_t end = rest.find('\n');
    if (end == std::string_view::npos)
      return {};
    rest.remove_prefix(end + 1);
  }
  return rest.substr(0, rest.find_first_of("\r\n"));
}

std::string quote(const Location &location) {
  const std::string_view line = location.file ? source_line(location) : "";
  if (line.empty() || line.size() > kLongestQuotedLine || location.column == 0)
    return "";
  std::string number = std::to_string(location.line);
  number.insert(0, kGutterWidth - std::min(kGutterWidth, number.size()), ' ');
  std::string indent(line.substr(0, location.column - 1));
  std::ranges::replace_if(indent, [](char c) { return c != '\t'; }, ' ');
  return number + " | " + std::string(line) + "\n" + std::string(number.size(), ' ') + " | " +
         indent + "^\n";
}

std::vector<Note> advice_notes(std::string advice) {
  if (advice.empty())
    return {};
  return {Note{{}, std::move(advice)}};
}

}  // namespace

void Diagnostics::report(Diagnostic diagnostic) {
  const bool repeated = std::ranges::any_of(all_, [&](const Diagnostic &known) {
    return same_place(known.location, diagnostic.location) && known.message == diagnostic.message;
  });
  if (!repeated)
    all_.push_back(std::move(diagnostic));
}

void Diagnostics::error(std::string name, Location location, std::string message,
                        std::string advice) {
  report({Severity::Error, std::move(name), std::move(location), std::move(message),
          advice_notes(std::move(advice))});
}

void Diagnostics::warning(std::string name, Location location, std::string message,
                          std::string advice) {
  report({Severity::Warning, std::move(name), std::move(location), std::move(message),
          advice_notes(std::move(advice))});
}

bool Diagnostics::has_errors() const {
  return std::ranges::any_of(all_,
                             [](const Diagnostic &d) { return d.severity == Severity::Error; });
}

std::string render(const Diagnostic &diagnostic) {
  std::string text = prefix(diagnostic.location);
  text += diagnostic.severity == Severity::Error ? "error: " : "warning: ";
  text += diagnostic.message;
  if (!diagnostic.name.empty())
    text += " [" + diagnostic.name + "]";
  text += "\n" + quote(diagnostic.location);
  for (const Note &note : diagnostic.notes)
    text += prefix(note.location) + "note: " + note.message + "\n";
  return text;
}

}  // namespace cutocl
