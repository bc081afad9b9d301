#include "frontend/spelling.h"

#include "frontend/text.h"

#include <algorithm>
#include <span>

namespace cutocl::frontend {
namespace {

namespace tok = clang::tok;
using Tokens = std::span<const RawToken>;

/// Whether lexing is worth its time; the standard headers seldom pass.
bool may_need_respelling(std::string_view text) {
  for (size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    const size_t next = text.find_first_not_of(" \t\r\n", at + 1);
    if (next != std::string_view::npos && text[next] == '<' &&
        (next > at + 1 || text.substr(at).starts_with("<<<")))
      return true;
  }
  return text.find("unroll") != std::string_view::npos;
}

/// How many tokens at the front spell exactly three of `chevron`, or else 0.
size_t chevron_tokens(Tokens tokens, char chevron) {
  size_t seen = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if (text.empty() || text.find_first_not_of(chevron) != std::string_view::npos)
      return 0;
    seen += text.size();
    if (seen == 3)
      return i + 1;
  }
  return 0;
}

void join(Tokens parts, char chevron, std::string_view text, std::vector<Replacement> &out) {
  if (parts.size() < 2)
    return;
  std::string gaps(text.substr(parts.front().begin, parts.back().end - parts.front().begin));
  std::erase(gaps, chevron);
  out.push_back({parts.front().begin, parts.back().end, std::string(3, chevron) + gaps});
}

int depth_change(tok::TokenKind kind) {
  if (kind == tok::l_paren || kind == tok::l_brace || kind == tok::l_square)
    return 1;
  return kind == tok::r_paren || kind == tok::r_brace || kind == tok::r_square ? -1 : 0;
}

void join_closing_chevrons(Tokens rest, std::string_view text, std::vector<Replacement> &out) {
  int depth = 0;
  for (; rest.size() > 1 && (depth > 0 || rest[0].kind != tok::semi); rest = rest.subspan(1)) {
    depth += depth_change(rest[0].kind);
    const size_t count = depth == 0 ? chevron_tokens(rest, '>') : 0;
    if (count > 0 && !rest[count].text.starts_with('>')) {
      join(rest.first(count), '>', text, out);
      return;
    }
  }
}

/// Clang takes no braced list for the grid or the block, so it gets its type's name.
void name_braced_shapes(Tokens rest, std::vector<Replacement> &out) {
  for (int shape = 0; shape < 2 && !rest.empty(); ++shape) {
    if (rest[0].kind == tok::l_brace)
      out.push_back({rest[0].begin, rest[0].begin, "dim3"});
    for (int depth = 0; !rest.empty();) {
      const tok::TokenKind kind = rest[0].kind;
      rest = depth <= 0 && kind == tok::semi ? Tokens() : rest.subspan(1);
      depth += depth_change(kind);
      if (depth == 0 && kind == tok::comma)
        break;
    }
  }
}

void blank_stray_unroll(Tokens rest, std::vector<Replacement> &out) {
  if (rest.size() < 4 || rest[1].text != "pragma" || rest[2].text != "unroll")
    return;
  const auto next = std::find_if(rest.begin() + 1, rest.end(),
                                 [](const RawToken &token) { return token.starts_line; });
  if (next == rest.end())
    return;
  const bool is_stray = next->kind == tok::r_brace || next->kind == tok::eof ||
                        next->text == "else" || next->text == "template" ||
                        next->text == "__global__" || next->text == "__device__";
  if (is_stray)
    out.push_back({rest[0].begin, std::prev(next)->end, ""});
}

}  // namespace

std::string respell(std::string text) {
  if (!may_need_respelling(text))
    return text;
  const std::vector<RawToken> tokens = raw_tokens(text);
  std::vector<Replacement> replacements;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Tokens rest = Tokens(tokens).subspan(i);
    if (rest[0].kind == tok::hash)
      blank_stray_unroll(rest, replacements);
    const size_t count = chevron_tokens(rest, '<');
    if (count > 0 && i > 0 && tokens[i - 1].text != "operator") {
      join(rest.first(count), '<', text, replacements);
      name_braced_shapes(rest.subspan(count), replacements);
      join_closing_chevrons(rest.subspan(count), text, replacements);
    }
  }
  return apply_replacements(text, std::move(replacements));
}

}  // namespace cutocl::frontend
