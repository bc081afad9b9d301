#include "emit/support_library.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

namespace cutocl::emit {
namespace {

using llvm::StringRef;

constexpr std::array kSpaces = {"global", "local", "private", "constant"};
constexpr std::array kScalars = {"char",  "uchar", "short",  "ushort", "int",  "uint",       "long",
                                 "ulong", "float", "double", "bool",   "half", "cutocl_soft"};
constexpr std::array kLanes = {"", "2", "4"};

bool is_word_character(char c) { return llvm::isAlnum(c) || c == '_'; }

/// The length of the comment or literal that `code` starts with, or 0.
size_t opaque_length(StringRef code) {
  if (code.starts_with("//"))
    return std::min(code.find('\n'), code.size());
  if (code.starts_with("/*"))
    return std::min(code.find("*/", 2), code.size() - 2) + 2;
  if (code.front() != '"' && code.front() != '\'')
    return 0;
  size_t end = 1;
  while (end < code.size() && code[end] != code.front())
    end += code[end] == '\\' ? 2 : 1;
  return std::min(end + 1, code.size());
}

/// The code's logical lines, without comments and literals.
std::vector<std::string> code_lines(StringRef code) {
  std::vector<std::string> lines(1);
  while (!code.empty()) {
    const size_t skipped = code.starts_with("\\\n") ? 2 : opaque_length(code);
    if (skipped == 0 && code.front() == '\n')
      lines.emplace_back();
    else
      lines.back() += skipped == 0 ? code.front() : ' ';
    code = code.drop_front(std::max<size_t>(skipped, 1));
  }
  return lines;
}

/// Follows the #if lines of a chunk.
class Conditions {
public:
  [[nodiscard]] Guard current() const { return open_.empty() ? Guard::always() : open_.back().now; }

  /// Returns false unless the directive is one of #if and its relatives.
  bool follow(StringRef directive, StringRef rest) {
    if (directive.starts_with("if")) {
      open_.push_back({current(), current()});
      const std::string test = directive == "ifndef" ? "!defined(" : "defined(";
      enter(directive == "if" ? rest.str() : test + rest.str() + ")");
    } else if (open_.empty()) {
      return false;
    } else if (directive == "elif") {
      enter(rest.str());
    } else if (directive == "else") {
      open_.back().now = open_.back().otherwise;
    } else if (directive == "endif") {
      open_.pop_back();
    } else {
      return false;
    }
    return true;
  }

private:
  struct Group {
    Guard now;
    Guard otherwise;
  };

  void enter(const std::string &condition) {
    Group &group = open_.back();
    group.now = group.otherwise;
    // A feature test such as __has_builtin(x) cannot be repeated outside the #ifdef around it.
    if (StringRef(condition).contains("__has_"))
      return;
    group.now = group.now & Guard::when(condition);
    group.otherwise = group.otherwise & Guard::unless(condition);
  }

  std::vector<Group> open_;
};

/// Adds what a line of C declares outside all brackets; `depth` counts those that are open.
void add_declared_names(StringRef line, int &depth, std::vector<std::string> &names) {
  while (!line.empty()) {
    const StringRef word = line.take_while(is_word_character);
    if (word.empty())
      depth += int{StringRef("({[").contains(line[0])} - int{StringRef(")}]").contains(line[0])};
    line = line.drop_front(std::max<size_t>(word.size(), 1)).ltrim();
    const bool is_declarator = !line.empty() && StringRef("([;=").contains(line.front());
    if (depth == 0 && is_declarator && word.starts_with("cutocl_"))
      names.push_back(word.str());
  }
}

Chunk parse_chunk(std::string text) {
  Chunk chunk{.text = std::move(text)};
  Conditions conditions;
  int depth = 0;
  for (const std::string &whole_line : code_lines(chunk.text)) {
    StringRef line = StringRef(whole_line).trim();
    Guard guard = conditions.current();
    if (line.consume_front("#")) {
      const StringRef directive = line.ltrim().take_while(is_word_character);
      line = line.ltrim().drop_front(directive.size()).trim();
      const StringRef name = line.take_while(is_word_character);
      if (conditions.follow(directive, line))
        guard = Guard::always();
      else if (directive == "define" && is_support_name(name))
        chunk.names.push_back(name.str());
    } else if (!line.empty()) {
      chunk.is_macro = false;
      add_declared_names(line, depth, chunk.names);
    }
    for (const std::string_view word : identifiers(line))
      chunk.mentions.push_back({std::string(word), guard});
  }
  return chunk;
}

std::string replace_all(StringRef text, StringRef word, StringRef replacement) {
  llvm::SmallVector<StringRef> parts;
  text.split(parts, word);
  return llvm::join(parts, replacement);
}

/// Where the first template word stands in the name.
size_t template_position(StringRef name) {
  return name.starts_with("cutocl_") ? std::min(name.find("SPACE"), name.find("TYPE"))
                                     : StringRef::npos;
}

}  // namespace

SupportLibrary::SupportLibrary(const std::vector<std::string_view> &files) {
  for (const StringRef file : files)
    for (const StringRef text : llvm::drop_begin(llvm::split(file, "\n\n"))) {
      const Chunk &chunk = chunks_.emplace_back(parse_chunk(text.trim("\n").str() + "\n"));
      for (const std::string &name : chunk.names)
        if (template_position(name) != StringRef::npos)
          templates_.emplace_back(name, &chunk);
        else
          by_name_.emplace(name, &chunk);
    }
}

const Chunk *SupportLibrary::find(const std::string &name) {
  if (!is_support_name(name))
    return nullptr;
  const auto known = by_name_.find(name);
  return known != by_name_.end() ? known->second : instantiate(name);
}

const Chunk *SupportLibrary::instantiate(const std::string &name) {
  for (const auto &[pattern, source] : templates_) {
    if (!name.starts_with(pattern.substr(0, template_position(pattern))))
      continue;
    for (const char *space : kSpaces)
      for (const std::string scalar : kScalars)
        for (const char *lanes : kLanes) {
          const auto fill = [&](StringRef text) {
            return replace_all(replace_all(text, "SPACE", space), "TYPE", scalar + lanes);
          };
          if (fill(pattern) != name)
            continue;
          const Chunk &chunk = chunks_.emplace_back(parse_chunk(fill(source->text)));
          for (const std::string &defined : chunk.names)
            by_name_.emplace(defined, &chunk);
          return &chunk;
        }
  }
  return nullptr;
}

bool is_support_name(std::string_view name) {
  return name.starts_with("cutocl_") || name.starts_with("CUTOCL_");
}

std::vector<std::string_view> identifiers(std::string_view code) {
  std::vector<std::string_view> words;
  for (StringRef rest = code; !rest.empty();) {
    const StringRef word = rest.take_while(is_word_character);
    if (!word.empty() && !llvm::isDigit(word.front()))
      words.emplace_back(word);
    rest = rest.drop_front(std::max({word.size(), opaque_length(rest), size_t{1}}));
  }
  return words;
}

}  // namespace cutocl::emit
