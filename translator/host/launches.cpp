#include "host/launches.h"

#include "frontend/text.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

namespace cutocl::host {
namespace {

namespace tok = clang::tok;
using frontend::RawToken;
using Tokens = std::span<const RawToken>;

bool is_name(const RawToken &token) {
  constexpr auto kKeywords = std::to_array<std::string_view>(
      {"return", "else", "do", "if", "while", "for", "switch", "case", "co_return", "operator"});
  return token.kind == tok::raw_identifier &&
         std::ranges::find(kKeywords, token.text) == kKeywords.end();
}

bool is_closer(const RawToken &token) {
  return token.kind == tok::r_paren || token.kind == tok::r_square;
}

bool is_opener(const RawToken &token) {
  return token.kind == tok::l_paren || token.kind == tok::l_square;
}

int closed_angles(const RawToken &token) {
  const bool is_angles =
      !token.text.empty() && token.text.find_first_not_of('>') == std::string::npos;
  return is_angles ? static_cast<int>(token.text.size()) : 0;
}

/// Reads a postfix expression from its end. Each step drops what it accepts from `rest_`.
class CalleeReader {
public:
  explicit CalleeReader(Tokens before) : rest_(before) {}

  /// The tokens before the callee, if there is one.
  std::optional<Tokens> read() {
    bool is_complete = false;
    while (!rest_.empty()) {
      if (is_closer(rest_.back())) {
        if (!drop_brackets())
          return std::nullopt;
        is_complete = true;
        if (!continues_a_postfix())
          break;
      } else if (closed_angles(rest_.back()) > 0) {
        if (!drop_template_arguments())
          return std::nullopt;
        is_complete = false;
      } else if (is_name(rest_.back()) || rest_.back().kind == tok::numeric_constant) {
        drop();
        is_complete = true;
        if (!drop_connector())
          break;
      } else {
        break;
      }
    }
    return is_complete ? std::optional(rest_) : std::nullopt;
  }

private:
  void drop() { rest_ = rest_.first(rest_.size() - 1); }

  [[nodiscard]] bool ends_a_name() const {
    return !rest_.empty() && (is_name(rest_.back()) || closed_angles(rest_.back()) > 0);
  }

  [[nodiscard]] bool continues_a_postfix() const {
    // The dropped group stays in memory, just past the end.
    const bool was_index = rest_.data()[rest_.size()].kind == tok::l_square;
    return ends_a_name() || (!rest_.empty() && (was_index || rest_.back().kind == tok::r_square));
  }

  bool drop_brackets() {
    for (int depth = 0; !rest_.empty();) {
      depth += (is_closer(rest_.back()) ? 1 : 0) - (is_opener(rest_.back()) ? 1 : 0);
      drop();
      if (depth == 0)
        return true;
    }
    return false;
  }

  bool drop_template_arguments() {
    for (int depth = 0; !rest_.empty() && rest_.back().kind != tok::semi;) {
      if (is_closer(rest_.back())) {
        drop_brackets();
        continue;
      }
      depth += closed_angles(rest_.back());
      const bool opens = rest_.back().kind == tok::less;
      drop();
      // After a literal or a bracket, < can only compare.
      if (opens && !rest_.empty() && is_name(rest_.back()) && --depth == 0)
        return true;
    }
    return false;
  }

  /// Returns whether more of the callee comes before it.
  bool drop_connector() {
    if (!rest_.empty() && rest_.back().text == "template")
      drop();
    if (rest_.empty())
      return false;
    const tok::TokenKind kind = rest_.back().kind;
    if (kind != tok::coloncolon && kind != tok::period && kind != tok::arrow &&
        kind != tok::hashhash)
      return false;
    drop();
    return kind != tok::coloncolon || ends_a_name();
  }

  Tokens rest_;
};

class Rewriter {
public:
  explicit Rewriter(const std::string &text) : text_(text) {
    if (text.find("<<<") == std::string::npos)
      return;
    tokens_ = frontend::raw_tokens(text);
    for (size_t i = 1; i < tokens_.size(); ++i) {
      if (tokens_[i].starts_line && (tokens_[i].in_directive || tokens_[i - 1].in_directive))
        run_start_ = i;
      if (tokens_[i].kind == tok::lesslessless && tokens_[i - 1].text != "operator" && !rewrite(i))
        incomplete.insert(tokens_[i].begin);
    }
  }

  std::vector<frontend::Replacement> replacements;
  std::set<unsigned> incomplete;

private:
  /// The tokens before `index` that are in the same macro body, or in code since the last
  /// directive.
  [[nodiscard]] Tokens before(size_t index) const {
    size_t start = run_start_;
    if (tokens_[index].in_directive) {
      start += 3;  // # define NAME
      if (start < index && tokens_[start].kind == tok::l_paren &&
          tokens_[start].begin == tokens_[start - 1].end)
        start = closer_of(start).value_or(index) + 1;
    }
    return start < index ? Tokens(tokens_).subspan(start, index - start) : Tokens();
  }

  [[nodiscard]] bool leaves_macro(size_t index) const {
    return tokens_[index].kind == tok::eof ||
           (tokens_[run_start_].in_directive && tokens_[index].starts_line);
  }

  [[nodiscard]] std::optional<size_t> closer_of(size_t index) const {
    int depth = 0;
    for (; !leaves_macro(index); ++index) {
      depth += (is_opener(tokens_[index]) ? 1 : 0) - (is_closer(tokens_[index]) ? 1 : 0);
      if (depth == 0)
        return index;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<size_t> closing_chevrons(size_t index) const {
    for (int braces = 0; !leaves_macro(index) && (braces > 0 || tokens_[index].kind != tok::semi);
         ++index) {
      const tok::TokenKind kind = tokens_[index].kind;
      braces += (kind == tok::l_brace ? 1 : 0) - (kind == tok::r_brace ? 1 : 0);
      if (is_opener(tokens_[index]))
        index = closer_of(index).value_or(index);
      else if (braces == 0 && kind == tok::greatergreatergreater)
        return index;
    }
    return std::nullopt;
  }

  /// A macro's name may stand for the arguments.
  [[nodiscard]] std::optional<size_t> last_of_arguments(size_t index) const {
    if (leaves_macro(index))
      return std::nullopt;
    if (is_name(tokens_[index]))
      return tokens_[index + 1].kind == tok::l_paren ? closer_of(index + 1) : index;
    return tokens_[index].kind == tok::l_paren ? closer_of(index) : std::nullopt;
  }

  /// There the comma operator needs no parentheses, so the arguments may even span an #if.
  [[nodiscard]] bool starts_statement(Tokens earlier) const {
    if (earlier.empty() && tokens_[run_start_].in_directive)
      return false;
    const RawToken *previous = earlier.empty() ? nullptr : &earlier.back();
    for (size_t i = run_start_; previous == nullptr && i-- > 0;)
      previous = tokens_[i].in_directive ? nullptr : &tokens_[i];
    return previous != nullptr && (previous->kind == tok::semi || previous->kind == tok::l_brace ||
                                   previous->kind == tok::r_brace ||
                                   previous->kind == tok::r_paren || previous->text == "else");
  }

  bool rewrite(size_t opening) {
    const Tokens head = before(opening);
    const std::optional<Tokens> earlier = CalleeReader(head).read();
    std::optional<size_t> closing = closing_chevrons(opening);
    if (!earlier || !closing)
      return false;
    // In `<<<1, size<T>>>>(x)` the last three close the launch.
    while (closed_angles(tokens_[*closing + 1]) > 0)
      ++*closing;
    const bool is_bare = starts_statement(*earlier);
    const std::optional<size_t> last = last_of_arguments(*closing + 1);
    if (!is_bare && !last)
      return false;

    const unsigned start = head[earlier->size()].begin;
    const std::string callee = text_.substr(start, tokens_[opening].begin - start);
    const unsigned end = tokens_[*closing].end;
    replacements.push_back(
        {start, tokens_[opening].end, is_bare ? "cutocl::configure(" : "(cutocl::configure("});
    replacements.push_back({end - 3, end, "), " + callee});
    if (!is_bare)
      replacements.push_back({tokens_[*last].end - 1, tokens_[*last].end,
                              std::string{text_[tokens_[*last].end - 1], ')'}});
    return true;
  }

  const std::string &text_;
  std::vector<RawToken> tokens_;
  size_t run_start_ = 0;  // of the current directive, or of the code since the last one
};

}  // namespace

std::string rewrite_launches(const std::string &text) {
  return frontend::apply_replacements(text, Rewriter(text).replacements);
}

std::set<unsigned> incomplete_launches(const std::string &text) {
  return Rewriter(text).incomplete;
}

}  // namespace cutocl::host
